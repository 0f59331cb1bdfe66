"""Recording a film: the glowing cells, with the music in time."""

from pathlib import Path

from hexlife.settings import Settings
from hexlife_host.common.messages import console, say
from hexlife_host.simulator.virtual_target import FRAME_MS
from hexlife_host.viewers.recording.glow_picture import GlowPicture
from hexlife_host.viewers.recording.microphone import Microphone
from hexlife_host.viewers.recording.mp4 import PICTURES_A_SECOND, writing_mp4
from hexlife_host.viewers.recording.story import whole_game
from hexlife_host.viewers.recording.studio import Studio


def record_film(
    path: Path,
    settings: Settings,
    seed: int,
    board: bytearray | None,
    track: Path | None,
    seconds: float | None,
) -> None:
    microphone = Microphone()
    studio = Studio(settings, seed, board, track, microphone)
    if microphone.is_muted:
        say("The settings mute the sound, so the film is silent.", "yellow")
    moments = whole_game(studio) if seconds is None else studio.play(round(seconds * 1000))
    picture, drawn = GlowPicture(studio.show.scene.shape), None
    with console.status("Recording") as status, writing_mp4(path, picture.size) as film:
        for _ in moments:
            film.add_sound(microphone.listen(FRAME_MS))
            if film.pictures * 1000 >= (studio.clock.now + FRAME_MS) * PICTURES_A_SECOND:
                continue  # the next picture's moment is in a later frame
            if (colours := studio.colours()) != drawn:
                frame, drawn = film.converted(picture.draw(colours)), colours
            film.add_picture(frame)
            status.update(f"Recording: {studio.clock.now // 1000} s")
    megabytes = path.stat().st_size / 1e6
    say(f"Recorded {studio.clock.now / 1000:.1f} s in {path} ({megabytes:,.1f} MB)")
