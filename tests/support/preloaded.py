"""What forking.py has ready for each command."""

import gc
import sys
from importlib import import_module

import numba
import typer

# multiprocessing imports pytest's own script in every child, so pytest is here too.
for library in ("aiohttp.web", "PIL.Image", "pytest", "rich.status", "tomlkit", "support.forking"):
    import_module(library)

# These two import most of themselves at first use.
numba.njit(lambda: 0)()
_app = typer.Typer()
_app.command("nothing")(lambda count=0: None)
_app(["--count", "1"], standalone_mode=False)

# Trimming and compiling the firmware takes seconds. These two keep their results, by content.
_KEPT = ("hexlife_host.install.compiling", "hexlife_host.install.trimming")
for _target in import_module("hexlife_host.install.advice").targets_with_sound():
    import_module("hexlife_host.install.bundle").firmware_files(_target)
for _name in [name for name in sys.modules if name.startswith("hexlife") and name not in _KEPT]:
    del sys.modules[_name]

gc.freeze()  # so that a child's collections do not copy all of this
