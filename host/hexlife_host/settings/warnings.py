"""Settings that are allowed, but that the owner would want to be told about."""

from hexlife import Shape
from hexlife.light.wiring import strip_for
from hexlife.settings import Settings
from hexlife.wall.wall import too_dark_note


def warnings_for(settings: Settings) -> list[str]:
    least = strip_for(Shape(settings.shape), settings).least_limit_ma()
    return [too_dark_note(least)] if settings.current_limit_ma < least else []
