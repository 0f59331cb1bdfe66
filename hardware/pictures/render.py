"""Renders the guide's pictures from the kits' models.

pip install ".[kit]" mitsuba
python hardware/pictures/render.py [--samples N] [NAME ...]
"""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
from manifold3d import Manifold
from PIL import Image
from studio import Camera, Colour, Vector, label, mitsuba, photograph

from hexlife.light.paints import tint
from hexlife_kit.assembly import assembled
from hexlife_kit.feet import WALL_GAP
from hexlife_kit.kit import Kit
from hexlife_kit.layout import WALL, turn
from hexlife_kit.solids import moved, prism, rectangle
from hexlife_kit.spec import Spec

KIT = Kit(Spec(shell="printed"))
LAYOUT = KIT.layout
SOLIDS = assembled(KIT)
IN_A_SHELF = assembled(Kit(Spec()), "pico")

# Printed parts are coloured to tell them apart. The real ones are black.
ORANGE = (0.85, 0.25, 0.04)
COLOURS: dict[str, Colour] = {
    "shelf": (0.5, 0.28, 0.12),
    "back-plate": (0.7, 0.54, 0.33),
    "diffuser": (0.74, 0.8, 0.86),
    "strips": (0.03, 0.03, 0.03),
    "leds": (0.9, 0.9, 0.85),
    "wire 5V": (0.7, 0.02, 0.02),
    "wire data": (0.03, 0.45, 0.08),
    "wire ground": (0.02, 0.02, 0.02),
    "feather": (0.02, 0.025, 0.035),
    "terminals": (0.1, 0.55, 0.25),
    "usb-socket": (0.6, 0.62, 0.66),
    "stripboard": (0.6, 0.45, 0.2),
    "components": (0.02, 0.25, 0.1),
    "button": (0.6, 0.02, 0.02),
    "jack": (0.03, 0.03, 0.03),
    "card-reader": (0.03, 0.1, 0.35),
    "card": (0.6, 0.62, 0.66),
    "sensor": (0.9, 0.85, 0.7),
    "shell": (0.13, 0.15, 0.18),
    "speaker": (0.04, 0.04, 0.04),
    "screw-heads": (0.45, 0.46, 0.5),
    "frame": (0.07, 0.075, 0.085),
    "tile-1": (0.85, 0.55, 0.12),
    "tile-2": (0.15, 0.38, 0.72),
    "tile-3": (0.75, 0.22, 0.3),
    "test-tile": (0.12, 0.5, 0.42),
}
LIGHTS = ("back-plate", "strips", "leds", "wire")
ON_PANEL = ("panel", "feather", "terminals", "usb", "button", "stripboard", "components", "jack")
FEET = ("hanger", "card", "sensor", *ON_PANEL)
Things = list[tuple[Manifold, Colour]]


def things(*names: str, lift: float = 0, of: dict[str, Manifold] = SOLIDS) -> Things:
    return [
        (moved(solid, 0, z=lift), COLOURS.get(name, COLOURS.get(name.split()[0], ORANGE)))
        for name, solid in of.items()
        if name.startswith(names)
    ]


def at(point: complex, z: float) -> Vector:
    return point.real, point.imag, z


def middle(name: str, lift: float = 0, of: dict[str, Manifold] = SOLIDS) -> Vector:
    box = moved(of[name], 0, z=lift).bounding_box()
    return (box[0] + box[3]) / 2, (box[1] + box[4]) / 2, (box[2] + box[5]) / 2


def finished(samples: int) -> Image.Image:
    """The glow is painted on the diffuser in the firmware's colours; it is not simulated."""
    side = np.linspace(-0.5, 0.5, 700) * LAYOUT.diffuser * 1.2
    points = side[None, :] - 1j * side[:, None]
    glow = np.full((*points.shape, 3), 0.015)
    for cell, centre in enumerate(LAYOUT.centres):
        offset = points - centre
        out = np.max([abs((offset * turn(degrees)).real) for degrees in (0, 60, 120)], axis=0)
        inside = ((LAYOUT.pitch - WALL) / 2 + 0.6 - out).clip(0, 1.6)[..., None] / 1.6
        glow += 0.035 * inside
        if 0x0B2D_96C7_35A6_D96B >> cell & 1:
            ring = round(abs(centre) / 31)
            colour = np.array([tint("spectrum", 165, ring, rgb) / 255 for rgb in range(3)]) ** 2.2
            falloff = np.exp(-((abs(offset) / (0.6 * LAYOUT.pitch)) ** 2))[..., None]
            glow += inside * falloff * (1.15 * colour + 0.1 * falloff**2)

    face = LAYOUT.depth + KIT.spec.sizes.diffuser + 0.05
    lines = [f"v {c.real} {c.imag} {face}" for c in KIT.diffuser.corners]
    spots = [c / (2 * side[-1]) + 0.5 + 0.5j for c in KIT.diffuser.corners]
    lines += [f"vt {spot.real} {spot.imag}" for spot in spots]
    lines += [f"f 1/1 {n}/{n} {n + 1}/{n + 1}" for n in range(2, 6)]
    wall_at = LAYOUT.back - WALL_GAP
    wall = prism(rectangle(0, 3000, 3000), wall_at - 5, wall_at)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "face.obj")
        path.write_text("\n".join(lines) + "\n")
        texture = {"type": "bitmap", "bitmap": mitsuba.Bitmap(glow.astype(np.float32)), "raw": True}
        emitter = {"type": "area", "radiance": texture, "sampling_weight": 0.1}
        black = {"type": "diffuse", "reflectance": 0.0}
        return photograph(
            Camera((0, -4, 0), (0.42, 0.1, 1), 590, up=(0, 1, 0)),
            [
                *((solid, (0.025, 0.025, 0.028)) for solid, _ in things("shell", *FEET)),
                (wall, (0.5, 0.49, 0.47)),
            ],
            samples,
            daylight=0.45,
            extras={
                "face": {"type": "obj", "filename": str(path), "emitter": emitter, "bsdf": black}
            },
        )


def exploded(samples: int) -> Image.Image:
    camera = Camera((0, 0, 95), (0.25, -1, 0.47), 600, (1000, 1320))
    layers = [
        *things("shell", "corner-tie", lift=380),
        *things("diffuser", lift=230),
        *things("tile", "clip", lift=110),
        *things(*LIGHTS),
        *things("speaker", *FEET, lift=-150),
    ]
    picture = photograph(camera, layers, samples)
    notes = [
        ("Shell", (160, 20, 409), 920, 110),
        ("Diffuser", (130, 10, 257), 920, 400),
        ("Honeycomb", (148, 0, 134), 910, 610),
        ("LED strips", (130, 0, 1), 920, 800),
        ("Back plate", (-165, 0, 0), 85, 760),
        ("Hanger", middle("hanger 2", -150), 920, 1020),
        ("Prop-Maker on its panel", middle("feather", -150), 840, 1270),
    ]
    label(picture, camera, notes)
    return picture


def parts(samples: int) -> Image.Image:
    places = {
        "tile-1": -250 + 135j, "tile-2": 110j, "tile-3": 235 + 110j, "test-tile": -275 - 100j,
        "shell": -90 - 75j, "panel-feather": 90 - 65j, "speaker-cup": 240 - 65j,
        "clip": -190 - 200j, "corner-tie": -95 - 200j, "hanger": 20 - 200j,
        "card-holder": 130 - 200j, "sensor-holder": 250 - 200j,
    }  # fmt: skip
    camera = Camera((0, 0, 0), (0, -0.8, 1), 780, (1400, 820))
    laid, notes = [], []
    for part in (part for part in KIT.parts if part.name in places):
        left, near, bottom, right, far, _ = part.solid.bounding_box()
        shift = places[part.name] - complex(left + right, near + far) / 2
        laid.append((moved(part.solid, shift, z=-bottom), COLOURS.get(part.name, ORANGE)))
        spot = at(places[part.name] - 0.5j * (far - near) - 18j, 0)
        x, y = camera.pixel(spot)
        words = part.name + (f" x {part.copies}" if part.copies > 1 else "")
        notes.append((words, spot, round(x), round(y)))
    picture = photograph(camera, laid, samples)
    label(picture, camera, notes)
    return picture


def strips(samples: int) -> Image.Image:
    camera = Camera((0, -3, 0), (0, -0.35, 1), 460)
    picture = photograph(camera, things(*LIGHTS), samples)
    first, last = LAYOUT.feed_holes()
    notes = [
        ("Data and power in", at(first, 0), 190, 90),
        ("Power in", at(last, 0), 1010, 730),
        ("Three wires to a link", at(LAYOUT.link_paths()[0][0][3], 2), 1050, 110),
    ]
    label(picture, camera, notes)
    return picture


def honeycomb(samples: int) -> Image.Image:
    camera = Camera((0, -5, 10), (0, -0.6, 1), 420)
    return photograph(camera, things(*LIGHTS, "tile", "clip"), samples)


def channels(samples: int) -> Image.Image:
    """The middle row's end, with the walls in front of it cut away."""
    row, below = LAYOUT.strips[4], LAYOUT.strips[5]
    cut = row.leds[-5].real + 5
    camera = Camera((cut + 12, -13, 7), (-1, -0.3, 0.5), 105)
    walls = [(s.trim_by_plane((1, 0, 0), cut), colour) for s, colour in things("tile", "clip")]
    picture = photograph(camera, [*things(*LIGHTS), *(w for w in walls if w[0].volume())], samples)
    notes = [
        ("A lit LED, mid-cell", at(row.leds[-5], 2.2), 130, 560),
        ("The unlit LED plugs its own gap", at(row.leds[-4] - 1.5, 2.2), 450, 700),
        ("Two half walls meet at a seam", (cut, below.start.imag / 2 - 1.9, 20), 930, 50),
    ]
    label(picture, camera, notes)
    return picture


def shell(samples: int) -> Image.Image:
    """Face down, with one side lifted out."""
    camera = Camera((0, 0, -10), (0.15, -0.85, -1), 480, (1200, 820), up=(0, 1, 0))
    standing = [f"shell {side}" for side in range(2, 7)]
    ties = [f"corner-tie {corner}" for corner in range(3, 7)]
    picture = photograph(camera, [*things(*standing, *ties), *things("shell 1", lift=-45)], samples)
    notes = [
        ("Tongue", (89, 153, -50), 130, 70),
        ("Holes for the feet", (-57, 149, -58), 1060, 70),
        ("Corner tie", middle("corner-tie 4"), 1100, 770),
        ("Post", (50, 144, -45), 600, 400),
    ]
    label(picture, camera, notes)
    return picture


def panel(samples: int) -> Image.Image:
    """The bottom side's feet, as they lie on the bench."""
    camera = Camera((22, -124, -32), (-1, 0.85, 0.62), 170, (1200, 720))
    picture = photograph(camera, things("card", *ON_PANEL), samples)
    notes = [
        ("Terminals", middle("terminals"), 130, 560),
        ("A cable tie goes through here", (-7, -119, -41.5), 800, 680),
        ("USB-C", middle("usb-socket"), 1100, 150),
        ("Button", middle("button"), 640, 40),
        ("Optional card reader", middle("card-reader"), 150, 80),
    ]
    label(picture, camera, notes)
    return picture


def rear(samples: int) -> Image.Image:
    camera = Camera((0, 0, -20), (0.2, -0.62, -1), 520, up=(0, 1, 0))
    picture = photograph(camera, things(""), samples)
    notes = [
        ("Hanger", middle("hanger 2"), 200, 50),
        ("Light sensor", middle("sensor-holder 1"), 1100, 150),
        ("Speaker in its cup", (0, 30, -27), 130, 250),
        ("USB", (0, -149, -35), 1000, 760),
        ("Button", (27, -156, -31), 420, 775),
        ("Card", middle("card"), 200, 740),
    ]
    label(picture, camera, notes)
    return picture


def shelf(samples: int) -> Image.Image:
    camera = Camera((0, 0, -20), (0.2, -0.62, -1), 540, up=(0, 1, 0))
    picture = photograph(camera, things("", of=IN_A_SHELF), samples)
    notes = [
        ("Hanger", middle("hanger 2", of=IN_A_SHELF), 200, 50),
        ("Bracket", middle("bracket 1", of=IN_A_SHELF), 1100, 150),
        ("Panel", (-20, -110, -59), 1050, 730),
    ]
    label(picture, camera, notes)
    return picture


def stripboard(samples: int) -> Image.Image:
    camera = Camera((0, -114, -44), (-0.55, 1, 1.1), 190, (1200, 760))
    picture = photograph(camera, things(*ON_PANEL, of=IN_A_SHELF), samples)
    notes = [
        ("Jack", middle("jack", of=IN_A_SHELF), 1080, 200),
        ("Button", middle("button", of=IN_A_SHELF), 150, 120),
        ("Pico", (0, -118, -40), 130, 600),
        ("A screw here stops the board", (-30, -76.7, -53.7), 1000, 710),
    ]
    label(picture, camera, notes)
    return picture


PICTURES: list[Callable[[int], Image.Image]] = [
    finished,
    exploded,
    parts,
    strips,
    honeycomb,
    channels,
    shell,
    panel,
    rear,
    shelf,
    stripboard,
]

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--samples", type=int, default=25)
    asked = parser.parse_args()
    for draw in PICTURES:
        if draw.__name__ in asked.names or not asked.names:
            draw(asked.samples).save(Path(__file__).with_name(f"{draw.__name__}.jpg"), quality=82)
