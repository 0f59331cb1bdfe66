"""Settings that are allowed, but that the owner would want to be told about."""

from hexlife import Shape
from hexlife.light.strip_setup import strip_for
from hexlife.link.status import too_dark_note
from hexlife.settings import Settings


def warnings_for(settings: Settings) -> list[str]:
    least = strip_for(Shape(settings.shape), settings).least_limit_ma
    return [too_dark_note(least)] if settings.current_limit_ma < least else []
