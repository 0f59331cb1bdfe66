"""A small photographic studio for solids, on the Mitsuba path tracer."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

import numpy as np
from manifold3d import Manifold
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from hexlife_kit.solids import mesh

mitsuba = import_module("mitsuba")
mitsuba.set_variant("scalar_rgb")

Vector = tuple[float, float, float]
Colour = tuple[float, float, float]


@dataclass(frozen=True)
class Camera:
    target: Vector
    towards_eye: Vector
    field: float  # millimetres across the picture, at the target
    size: tuple[int, int] = (1200, 800)
    up: Vector = (0, 0, 1)

    def axes(self) -> NDArray[np.float64]:
        """Right, up and towards the eye."""
        back = np.array(self.towards_eye) / np.linalg.norm(self.towards_eye)
        right = np.cross(self.up, back)
        right /= np.linalg.norm(right)
        return np.array([right, np.cross(back, right), back])

    @property
    def distance(self) -> float:
        return 3 * self.field

    def pixel(self, point: Vector) -> tuple[float, float]:
        x, y, z = self.axes() @ (np.array(point) - self.target)
        scale = self.size[0] / self.field * self.distance / (self.distance - z)
        return self.size[0] / 2 + x * scale, self.size[1] / 2 - y * scale


def _rgb(colour: Colour | float) -> dict[str, object]:
    return {"type": "rgb", "value": colour}


def photograph(
    camera: Camera,
    things: Sequence[tuple[Manifold, Colour]],
    samples: int,
    daylight: float = 1,
    extras: dict[str, object] | None = None,
) -> Image.Image:
    """The things in soft daylight, on white."""
    right, up, back = camera.axes()
    eye = camera.target + back * camera.distance
    scene: dict[str, object] = {
        "type": "scene",
        "integrator": {"type": "path", "max_depth": 4, "hide_emitters": extras is None},
        "sensor": {
            "type": "perspective",
            "fov": float(np.degrees(2 * np.arctan(camera.field / 2 / camera.distance))),
            "to_world": mitsuba.ScalarTransform4f().look_at(list(eye), camera.target, camera.up),
            "sampler": {"type": "multijitter", "sample_count": samples},
            "film": {
                "type": "hdrfilm",
                "width": camera.size[0],
                "height": camera.size[1],
                "pixel_format": "rgba",
                "rfilter": {"type": "tent"},
            },
        },
        "sky": {"type": "constant", "radiance": _rgb(0.65 * daylight)},
        "sun": {
            "type": "directional",
            "direction": list(0.55 * right - 0.7 * up - 0.75 * back),
            "irradiance": _rgb(1.9 * daylight),
        },
        **(extras or {}),
    }
    with tempfile.TemporaryDirectory() as folder:
        for number, (solid, colour) in enumerate(things):
            path = Path(folder, f"{number}.ply")
            mesh(solid).export(path)
            scene[f"thing{number}"] = {
                "type": "ply",
                "filename": str(path),
                "face_normals": True,
                "bsdf": {"type": "diffuse", "reflectance": _rgb(colour)},
            }
        light = np.array(mitsuba.render(mitsuba.load_dict(scene)))
    on_white = light[..., :3] + 1 - light[..., 3:]
    return Image.fromarray((255.5 * on_white.clip(0, 1) ** (1 / 2.2)).astype(np.uint8))


def label(
    picture: Image.Image, camera: Camera, notes: Sequence[tuple[str, Vector, int, int]]
) -> None:
    """Each note is its words, the point they name, and the pixel where the words go."""
    scale = 3  # drawn large and shrunk, since Pillow's lines have hard edges
    layer = Image.new("RGBA", (picture.width * scale, picture.height * scale))
    pen, font = ImageDraw.Draw(layer), ImageFont.load_default(21 * scale)
    for words, point, x, y in notes:
        spot, at = np.multiply(camera.pixel(point), scale).tolist(), (x * scale, y * scale)
        pen.line([*spot, *at], "#1f2328", 4)
        pen.circle(spot, 13, "white", "#1f2328", 4)
        left, top, right, bottom = pen.textbbox(at, words, font, "mm")
        pen.rounded_rectangle(
            (left - 27, top - 18, right + 27, bottom + 18), 18, "white", "#9aa1a9", 3
        )
        pen.text(at, words, "#1f2328", font, "mm")
    small = layer.resize(picture.size, Image.Resampling.LANCZOS)
    picture.paste(small, mask=small)
