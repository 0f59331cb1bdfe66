"""The show: a game lives, it ends, and the next begins. It is handed the time and never waits."""

from hexlife.controls import Controls
from hexlife.errors import InputError
from hexlife.life.board import copy_board, empty_board
from hexlife.life.game import Game
from hexlife.life.rule import Rule
from hexlife.life.seeding import next_seed
from hexlife.light.curves import BITS, fraction
from hexlife.show.looking_ahead import Forecast
from hexlife.show.scene import ENDING, LIVING, opening_scene, settling_ms
from hexlife.show.schedule import Schedule
from hexlife.show.terms import first_board, names_its_board
from hexlife.sound.soundtrack import Soundtrack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hexlife.show.terms import Terms

# Progress is counted in millionths of a generation, so that it needs no floats. At one generation a
# second, each millisecond earns 1,000 of them.
_GENERATION = 1_000_000
_LONGEST_FADE_MS = 3000
_EDIT_FADE_MS = 200
_HUE_STEP = 137  # the golden angle: no game's colour is close to a recent one's
_SKIP_LEAD_SECONDS = 5
# Or games that die at once would start their track, and a new colour, many times a second.
_SHORTEST_ROUND_MS = 1000


class Show:
    game: Game
    forecast: Forecast
    seed: int | None
    symmetry: str
    ended_by: str | None
    schedule_note: str
    _rate: int  # what a millisecond earns
    _track_just_started: bool
    _played_ms: int
    _round_left_ms: int
    _earned: int  # towards the next generation

    def __init__(
        self, controls: Controls, sound: Soundtrack, seed: int, board: bytearray | None = None
    ) -> None:
        self._controls = controls
        self.scene = opening_scene(controls, seed)
        self.shape = shape = self.scene.shape
        self._sound = sound
        self._latest_seed = seed
        self._longest_ms = round(controls.longest_game_minutes * 60) * 1000
        self._named_rule: Rule | None = None
        self.schedule = schedule = Schedule(controls, seed)
        terms = schedule.usual_terms() if board else schedule.next_terms()
        game = Game(shape, Rule(terms["rule"], shape), board or first_board(shape, terms, seed))
        self._begin(game, terms, None if board else seed, not board)
        if schedule.playing and terms["game_minutes"]:
            self.forecast.wind(1, finish_by=schedule.generations_wanted(terms))

    def follow_controls(self) -> None:
        controls = self._controls
        self.scene.palette = controls.palette
        if controls.speed != self._speed:
            self._take_speed()
            self._earned = min(self._earned, _GENERATION)
            self.plan_next()

    def plan_next(self) -> None:
        self.schedule.plan(self.game, self._latest_seed)

    def pass_time(self, milliseconds: int) -> None:
        scene = self.scene
        if self._track_just_started:  # time spent waking the card is not part of the ending
            self._track_just_started = False
            return
        scene.age = min(scene.span, scene.age + milliseconds)
        self._round_left_ms = max(0, self._round_left_ms - milliseconds)
        if self._controls.paused or self._controls.off_by():
            return
        self._played_ms = min(self._longest_ms, self._played_ms + milliseconds)
        # A target that cannot keep up slows down, and never owes more than a second.
        # The cap comes before the sum, which could otherwise outgrow a small integer.
        more = min(milliseconds, 1000) * self._rate
        self._earned = min(self._earned, _GENERATION + 1000 * self._rate - more) + more

    def count_as_shown(self, milliseconds: int) -> None:
        """The first board was lit as the rest loaded. Having no fade, it needs half a turn."""
        if not (self._controls.paused or self._controls.off_by()):
            self._earned = min(_GENERATION, 2 * milliseconds * self._rate)

    def is_due(self) -> bool:
        scene = self.scene
        return self._earned >= _GENERATION or (scene.phase == ENDING and scene.age >= scene.span)

    def advance(self) -> None:
        """Bring on the scene that is due."""
        scene = self.scene
        self._earned -= _GENERATION
        if scene.phase == LIVING:
            self._step(self._fade_ms())
        elif scene.age < scene.span:
            scene.beat += 1
        else:
            self._begin_next()

    def look_ahead(self) -> bool:
        """Use a spare moment. False when there is nothing to do."""
        forecast = self.forecast
        was_looking = forecast.looking
        working = self.scene.phase == LIVING and forecast.work()
        if forecast.looking != was_looking:
            self._controls.note_change()
            if self.schedule_note and forecast.ends is None:
                self.schedule_note = "no ending is in sight: longest_game_minutes would force one"
        wound, forecast.wound = forecast.wound, None
        if wound and wound.generation > self.game.generation:
            self.game, self.forecast = wound, Forecast(wound, forecast.ends)
            self._controls.note_change()
            self._earned = 0
            self._present(self._fade_ms())
        return working or self.schedule.search.work()

    def can_wait(self) -> bool:
        """True while the picture is still, or while a schedule matters more than smooth fades."""
        scene, search = self.scene, self.schedule.search
        return scene.phase == LIVING and (scene.age >= scene.span or search.wanted > 0)

    def step(self) -> None:
        self._require_living()
        self._controls.set("paused", True)
        self._earned = 0
        self._step(min(self._fade_ms(), 2 * _EDIT_FADE_MS))

    def end_now(self) -> None:
        self._require_living()
        scene = self.scene
        fade = fraction(scene.age, scene.span)
        scene.beat += 1
        self._end("command")
        # The fade that was under way carries on from where it had got to.
        scene.age = (settling_ms(scene.span) * fade) >> BITS
        scene.span += scene.age

    def has_ending_in_sight(self) -> bool:
        return self.forecast.ends is not None or self.forecast.looking

    def skip(self) -> None:
        self._require_living()
        if not self.has_ending_in_sight():
            raise InputError("no ending is in sight: use `end` instead")
        self.forecast.wind(max(3, _SKIP_LEAD_SECONDS * self._rate // 1000))

    def randomize(self, seed: int | None, chance: float | None, symmetry: str | None) -> None:
        """A seed or a symmetry asks for a game outside the programme."""
        if chance is not None:
            self._controls.set("chance", chance)
        self._sound.stop()
        if self.schedule.programme and seed is None and symmetry is None:
            self._begin_next()
            return
        terms = self.schedule.usual_terms()
        terms["symmetry"] = symmetry or terms["symmetry"]
        seed = next_seed(self._latest_seed) if seed is None else seed
        like = self.schedule.game_like(self.game, terms)
        self._begin(like.starting_from(first_board(self.shape, terms, seed)), terms, seed, False)

    def clear(self) -> None:
        self.edit(empty_board(self.shape))

    def edit(self, board: bytearray) -> None:
        self._sound.stop()
        self._enter(self.game.starting_from(board), None, _EDIT_FADE_MS)

    def change_rule(self, rule: Rule) -> None:
        self._sound.stop()
        self._controls.set("rule", str(rule))
        self._enter(Game(self.shape, rule, self.game.board), None, _EDIT_FADE_MS)
        self.plan_next()

    def seconds_left(self) -> int | None:
        """Until the ending starts, if that is known."""
        left = []
        if self.forecast.ends is not None:
            left.append((self.forecast.ends - self.game.generation) * 1000 // self._rate)
        if self._longest_ms:
            left.append(max(0, self._longest_ms - self._played_ms) // 1000)
        return min(left) if left and self.scene.phase == LIVING else None

    def _step(self, fade_ms: int) -> None:
        looped = self.game.advance()
        self._present(fade_ms)
        if looped:
            self._end("loop")
        elif self._longest_ms and self._played_ms >= self._longest_ms:
            self._end("timeout")

    def _end(self, cause: str) -> None:
        scene, settings = self.scene, self._controls
        track_ms = self._sound.start()
        if track_ms:
            scene.span = max(track_ms - round(settings.overlap_seconds * 1000), min(track_ms, 500))
        else:
            scene.span = round(settings.silent_ending_seconds * 1000)
        scene.span = max(scene.span, self._round_left_ms)
        scene.phase, scene.age = ENDING, 0
        self.ended_by = cause
        self._track_just_started = True
        self._controls.note_change()
        self._earned = 0

    def _begin_next(self) -> None:
        self.plan_next()  # in case its terms have changed
        search = self.schedule.search
        found, terms = search.take(), search.terms
        if found:
            game, seed, ends = found
            self._begin(game, terms, seed, True, ends or None)
            if ends < search.wanted and search.is_done:
                self.schedule_note = "no game found was long enough; this is the longest"
            elif ends < search.wanted:
                self.schedule_note = "the search for a long enough game goes on; this is shorter"
            return
        # A search that goes on may yet offer the game of the next seed, so leave that to it.
        seed = next_seed(self._latest_seed ^ bool(search.wanted))
        game = search.like.starting_from(first_board(self.shape, terms, seed))
        self._begin(game, terms, seed, True)
        if search.wanted:
            self.forecast.wind(1, finish_by=search.wanted)
            self.schedule_note = "no game was ready; this one skips ahead if it proves too long"

    def _begin(
        self, game: Game, terms: "Terms", seed: int | None, is_next: bool, ends: int | None = None
    ) -> None:
        scene = self.scene
        scene.hue = (scene.hue + _HUE_STEP) % 360 if scene.game else scene.hue
        scene.game += 1
        if scene.phase == ENDING:
            scene.board = empty_board(scene.shape)
        if names_its_board(terms):
            seed = terms.get("seed")
        elif seed is not None:
            self._latest_seed = seed
        self.schedule.adopt(terms, is_next)
        if game.rule is not self._named_rule:  # writing a rule takes a Pico 3 ms
            self._named_rule, self._rule_text = game.rule, str(game.rule)
        self._controls.rule, scene.palette = self._rule_text, terms["palette"]
        self._take_speed()
        self._enter(game, seed, self._fade_ms(), ends)
        self.symmetry = "none" if seed is None else terms["symmetry"]
        self.plan_next()

    def _enter(self, game: Game, seed: int | None, fade_ms: int, ends: int | None = None) -> None:
        self.game = game
        self.seed, self.symmetry = seed, "none"
        self.forecast = Forecast(game, ends)
        self.ended_by = None
        self.schedule_note = ""
        self._controls.note_change()
        self.scene.phase = LIVING
        self._track_just_started = False
        self._earned = self._played_ms = 0
        self._round_left_ms = _SHORTEST_ROUND_MS
        self._present(fade_ms)

    def _take_speed(self) -> None:
        self._speed = self._controls.speed
        self._rate = round(self._speed * 1000)

    def _present(self, fade_ms: int) -> None:
        scene = self.scene
        scene.board, scene.previous = scene.previous, scene.board
        copy_board(self.game.board, scene.board)
        scene.generation = self.game.generation
        scene.beat += 1
        scene.span = fade_ms
        scene.age = min(fade_ms, self._earned // self._rate)

    def _hold_scene(self, milliseconds: int) -> None:
        """The scene that has just come on lasts this long, whatever the speed."""
        self._rate, self._earned = _GENERATION // milliseconds, 0
        self.scene.age, self.scene.span = 0, self._fade_ms()

    def _fade_ms(self) -> int:
        return max(1, min(_LONGEST_FADE_MS, _GENERATION * 9 // 10 // self._rate))

    def _require_living(self) -> None:
        if self.scene.phase != LIVING:
            raise InputError("the game is already ending")
