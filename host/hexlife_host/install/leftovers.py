"""What is on a board that the new firmware does not use, or that would run in its place."""

from dataclasses import dataclass, field

from hexlife.sound.tracks import MUSIC, TRACK
from hexlife_host.install.bundle import PACKAGE
from hexlife_host.install.manifest import OurFiles
from hexlife_host.install.target import Runtime
from hexlife_host.install.volume import DRAFT, MACOS_SHADOW, Volume

KEPT = ".old"  # ends the name of whatever is kept aside
_MODULE = (".py", ".mpy")
# The firmware's imports that a file in the top folder overrides, even though most are built in.
_ON_BOTH = ("array", "binascii", "json", "os", "random", "select", "struct", "time")
_OVERRIDABLE = {
    Runtime.MICROPYTHON: (*_ON_BOTH, "machine", "rp2"),
    Runtime.CIRCUITPYTHON: (*_ON_BOTH, "neopixel"),
}
_ALSO_PREFERRED = {Runtime.MICROPYTHON: (), Runtime.CIRCUITPYTHON: ("code.txt", "lib/neopixel")}


@dataclass
class Leftovers:
    stale: dict[str, int] = field(default_factory=dict)  # our own files, with their sizes
    emptied: list[str] = field(default_factory=list)  # folders, innermost first
    foreign: list[str] = field(default_factory=list)  # the owner's files and folders


def find_leftovers(volume: Volume, runtime: Runtime, wanted: set[str], ours: OurFiles) -> Leftovers:
    found = Leftovers()
    modules = {path.rpartition(".")[0] for path in wanted if path.endswith(_MODULE)}
    kept = {path.lower() for path in wanted}  # FAT ignores case

    def is_litter(path: str) -> bool:
        is_draft = path.endswith((".py" + DRAFT, ".mpy" + DRAFT))
        return is_draft or path.rpartition("/")[2].startswith(MACOS_SHADOW)

    def sort_out(folder: str) -> bool:
        """Returns whether anything stays in it."""
        stays = any(path.startswith(folder + "/") for path in wanted)
        first_foreign = len(found.foreign)
        for name, size in sorted(volume.entries(folder).items()):
            path = f"{folder}/{name}"
            if size is None:
                stays |= path.endswith(KEPT) or sort_out(path)
            elif path.lower() in kept:
                continue
            elif is_litter(path) or path in ours:
                found.stale[path] = size
            else:
                stays = True
                if path.endswith(_MODULE):
                    found.foreign.append(path)
        if not stays:
            found.emptied.append(folder)
        elif folder in modules:  # a folder is imported in preference to a module of its name
            found.foreign[first_foreign:] = [folder]
        return stays

    sort_out(PACKAGE)
    for path in ours.paths:  # such as another runtime's entry point
        if not path.startswith(PACKAGE + "/") and path not in wanted and path != TRACK:
            size = volume.size(path)
            if size is not None and path in ours:
                found.stale[path] = size
    if (size := volume.size(TRACK + DRAFT)) is not None:
        found.stale[TRACK + DRAFT] = size
    for name, size in volume.entries(MUSIC).items():
        if size is not None and name.lower().endswith(".wav" + DRAFT):
            found.stale[f"{MUSIC}/{name}"] = size
    found.foreign += _preferred_by(runtime, volume)
    return found


def _preferred_by(runtime: Runtime, volume: Volume) -> list[str]:
    top = volume.entries("")
    there = top | {f"lib/{name}": size for name, size in volume.entries("lib").items()}
    files = {name + suffix for name in _OVERRIDABLE[runtime] for suffix in _MODULE}
    folders = {name for name in _OVERRIDABLE[runtime] if name in top and top[name] is None}
    preferred = {*files, *folders, *_ALSO_PREFERRED[runtime]}
    is_fat = runtime == Runtime.CIRCUITPYTHON
    return sorted(path for path in there if (path.lower() if is_fat else path) in preferred)
