"""Collecting garbage quickly and thoroughly on MicroPython and CircuitPython."""

import gc
import sys

_ONLY_FOR_STARTING = ("power_up", "wall.stored", "light.wiring")
_LAYERS = ("life", "light", "sound", "show", "wall", "home", "drivers")
_kept: list[object] = []


def collect() -> None:
    if not _kept:
        _unload_what_started_the_show()
        _kept.append(_chain_of_modules())
    gc.collect()


def _unload_what_started_the_show() -> None:
    """Whatever is wanted again, after a crash, is imported again."""
    if "hexlife/quick_imports" in sys.modules:
        sys.modules["hexlife/quick_imports"].listings.clear()
    for name in _ONLY_FOR_STARTING:
        package, _, module = ("hexlife." + name).rpartition(".")
        if sys.modules.pop("hexlife." + name, None):
            delattr(sys.modules[package], module)


def _chain_of_modules() -> object:
    """Every module, in nested pairs. Keeping this makes a collection about twice as quick.

    The collector remembers at most 64 objects that it has yet to look into. Past that it scans the
    whole heap again, which takes two frames, and sys.modules alone gives it more than 64 at once.
    But it reaches this chain first, and a chain gives it one module at a time. Those that others
    import come first, so that one module does not lead it into many more.
    """
    chain: object = None
    # With key=, MicroPython would work out both places again at every comparison.
    for _, _, name in sorted(map(_place_in_chain, sys.modules), reverse=True):
        chain = (chain, sys.modules[name])
    return chain


def _place_in_chain(name: str) -> tuple[int, bool, str]:
    """A package follows its modules, since it holds them all."""
    folder = (name + "..").split(".")[1]
    layer = _LAYERS.index(folder) if folder in _LAYERS else len(_LAYERS)
    return layer, hasattr(sys.modules[name], "__path__"), name
