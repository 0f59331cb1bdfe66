"""What docs/living.md and docs/settings.md promise of light and sound. Times are in seconds."""

MINUTE, HOUR, DAY = 60, 3600, 86400
STEPS = (70, 46, 30, 20)
DAYLIGHT = 800
_FADE = 1.5
_REMEMBERED_AFTER = 5
_NEVER = -DAY


class Rules:
    """Where they allow a range of time, the wall's own moment is taken and then held to."""

    def __init__(self, awake_hours, has_sensor):
        self._awake, self._has_sensor = awake_hours * HOUR, has_sensor
        self.on, self.step, self.mute, self.in_the_dark = True, 0, False, False
        self._may_recall = [self.choices()]
        self._light, self._light_since = DAYLIGHT, _NEVER
        self.now = self._track_at = 0
        self.is_room_hushed = False  # as the wall says, just before a press
        self.seen = {}

    def choices(self):
        return self.on, self.step, self.mute, self.in_the_dark

    def should_be_lit(self):
        return self.on and not self.timed_out and not self.in_the_dark

    def is_settling(self):
        return self.now - self._changed_at <= _FADE or len(self._may_recall) > 1

    def count(self, what):
        self.seen[what] = self.seen.get(what, 0) + 1

    def power_up(self, recalled, in_a_write):
        assert recalled in self._may_recall, (self.now, recalled, self._may_recall)
        if in_a_write:
            self.count("new record kept" if recalled == self.choices() else "old record kept")
        self.on, self.step, self.mute, self.in_the_dark = recalled
        self._may_recall = [recalled]
        self._untouched = bool(self._awake)
        self._started_at, self._changed_at, self._touched_at = self.now, _NEVER, _NEVER
        self._start_day()

    def light_room(self, light):
        self._light, self._light_since = light, self.now

    def switch(self, on):
        self.on = on
        if on:
            self._start_day()
            self._wake()
        self._changed()

    def gesture(self, name):
        if not self.should_be_lit():
            self.count("woken")
            if self._untouched and not self.on:
                self._start_day()
            elif self.timed_out:
                self._up_until, self.timed_out = self.now + HOUR, False
            self._wake()
        elif self._untouched or self.is_room_hushed:
            self.count("music let back")
        elif name == "long":
            self.mute = not self.mute
        elif name == "short":
            self.step = (self.step + 1) % len(STEPS)
            self.on = self.step > 0
        self._touch()
        self._changed()

    def follow(self, is_asleep_in_the_dark, is_playing):
        is_late = self._awake and (self.now - self._day_at) % DAY >= self._awake
        if self.timed_out != bool(is_late and self.now >= self._up_until):
            self.timed_out = not self.timed_out
            self.count("timer slept" if self.timed_out else "timer woke")
            self._changed()
        if self._has_sensor:
            self._follow_room(is_asleep_in_the_dark)
        if is_playing:
            self._track_at = self.now
        if self.now - max(self._changed_at, self._track_at) > _REMEMBERED_AFTER:
            self._may_recall = [self.choices()]

    def check(self, brightness, is_lit, is_heard, has_just_ended):
        if self.now - self._changed_at <= _FADE:
            return
        moment = self.now, self.choices(), brightness
        if not self.should_be_lit():
            assert not (brightness or is_lit or is_heard), moment
            return
        is_day = self._light == DAYLIGHT and self._steady_for() > MINUTE
        least = 100 if is_day or not self._has_sensor else 30
        assert STEPS[self.step] * least <= 100 * brightness <= 100 * STEPS[self.step], moment
        is_night = self._is_unattended() and self._dark_for() > 22
        silencer = (
            "muted" if self.mute else "untouched" if self._untouched else is_night and "night"
        )
        assert not (silencer and is_heard), moment
        if has_just_ended and silencer:
            self.count("ending " + silencer)
        elif has_just_ended and not self.is_settling() and self._is_room_lit():
            assert is_heard, moment
            self.count("ending heard")

    def _follow_room(self, is_asleep):
        if is_asleep == self.in_the_dark:
            is_overdue = self._dark_for() > 49 * MINUTE and self._is_unattended()
            assert not (self._is_room_lit() if is_asleep else is_overdue), self.now
            return
        if is_asleep:
            assert self._dark_for() >= 178 and self.now - self._touched_at >= 1798, self.now
        else:
            assert self._light and (self._steady_for() >= 29 or self._started_at > self.now - 31)
        self.count("slept in the dark" if is_asleep else "woke with the light")
        self.in_the_dark = is_asleep
        self._changed()

    def _is_room_lit(self):
        return not self._has_sensor or (self._light and self._steady_for() > 32)

    def _is_unattended(self):
        return self.now - self._touched_at > 30 * MINUTE + 2

    def _steady_for(self):
        return self.now - self._light_since

    def _dark_for(self):
        is_dark = self._has_sensor and not self._light
        return self.now - max(self._light_since, self._started_at) if is_dark else 0

    def _start_day(self):
        self._day_at, self._up_until, self.timed_out = self.now, _NEVER, False

    def _wake(self):
        self.on, self.in_the_dark = True, False
        self._touch()

    def _touch(self):
        self._untouched, self._touched_at = False, self.now

    def _changed(self):
        self._changed_at = self.now
        self._may_recall.append(self.choices())
