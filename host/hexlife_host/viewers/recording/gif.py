"""Recording a GIF: small, silent, and looping."""

import io
from itertools import islice
from pathlib import Path

from hexlife.settings import Settings
from hexlife_host.common.files import write_whole
from hexlife_host.common.messages import console, say
from hexlife_host.simulator.virtual_target import FRAME_MS
from hexlife_host.viewers.recording.story import whole_game
from hexlife_host.viewers.recording.studio import Studio
from hexlife_host.viewers.recording.wall_picture import Picture

PICTURE_MS = 80
LONGEST_ENDING_MS = 25_000
_STRIDE = PICTURE_MS // FRAME_MS


def record_gif(
    path: Path,
    settings: Settings,
    seed: int,
    board: bytearray | None,
    track: Path | None,
    seconds: float | None,
) -> None:
    studio = Studio(settings, seed, board, track)
    if seconds is None:
        moments = whole_game(studio, LONGEST_ENDING_MS)
    else:
        moments = studio.play(round(seconds * 1000))
    picture = Picture(studio.show.scene.shape)
    pictures = (picture.draw(studio.colours()) for _ in islice(moments, 0, None, _STRIDE))
    gif = io.BytesIO()
    with console.status("Recording"):
        next(pictures).save(
            gif, "GIF", save_all=True, append_images=pictures, duration=PICTURE_MS, loop=0
        )
    write_whole(path, gif.getvalue())
    say(f"Recorded {studio.clock.now / 1000:.1f} s in {path} ({gif.tell() / 1000:,.0f} kB)")
