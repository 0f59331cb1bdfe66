"""Running the real `hexlife` command."""

import subprocess
import sys

HEXLIFE = [sys.executable, "-m", "hexlife_host"]


def hexlife(*args, cwd=None, **options):
    options.setdefault("timeout", 300)
    if "input" not in options:
        options["stdin"] = subprocess.DEVNULL
    command = [*HEXLIFE, *map(str, args)]
    return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", **options)


def refusal(*args, code=2, **options):
    """The message of a command that must fail cleanly."""
    result = hexlife(*args, **options)
    assert (result.returncode, result.stdout) == (code, ""), result.stderr
    assert "Traceback" not in result.stderr
    return result.stderr


def flashed(folder, runtime="micropython", *args, mcu="pico", settings=None):
    """A folder with exactly what `hexlife flash --to` writes."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    if settings is not None:
        (folder.parent / "given.toml").write_text(settings)
        args = (*args, "--settings", folder.parent / "given.toml")
    options = ("--to", folder, "--mcu", mcu, "--runtime", runtime, *args)
    result = hexlife("flash", *options, cwd=folder.parent)
    assert result.returncode == 0, result.stderr
    return folder
