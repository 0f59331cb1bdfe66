"""The owner's settings, adapted to a simulation that differs from their wall."""

from collections.abc import Mapping

from hexlife import Shape
from hexlife.life.seeding import symmetries_of
from hexlife.settings import Settings


def symmetry_on(shape: Shape, wanted: str) -> str:
    """A symmetry that was chosen for another shape applies only if this one has it too."""
    return wanted if wanted in symmetries_of(shape) else "none"


def on_shape(settings: Settings, shape: Shape) -> Settings:
    """Without the wiring, programme or symmetry, where they were meant for another shape."""
    values = dict(settings.values)
    is_same_size = shape.name == Shape(settings.shape).name
    if not is_same_size:
        values = {key: value for key, value in values.items() if not key.startswith("led")}
    if not is_same_size or shape.wrap != settings.wrap:
        values.pop("games", None)
    symmetry = symmetry_on(shape, settings.symmetry)
    return Settings(values | {"shape": shape.name, "wrap": shape.wrap, "symmetry": symmetry})


def on_simulated_supply(settings: Settings) -> Settings:
    """The simulator has no USB port to spare, so its own limit is that of a 3 A supply."""
    return Settings({"current_limit_ma": 2000} | settings.values, settings.mark)


def without_programme(settings: Settings) -> Settings:
    return Settings({key: value for key, value in settings.values.items() if key != "games"})


def overridden(settings: Settings, chosen: Mapping[str, object]) -> Settings:
    """With these values in every game, whatever the programme says."""
    values = settings.values | dict(chosen)
    if settings.games:
        values["games"] = [
            {key: value for key, value in game.items() if key not in chosen}
            for game in settings.games
        ]
    return Settings(values)
