"""Making the file systems that cards and targets hold."""

import subprocess

from support.runtimes import tool


def fat_image(image, folder, kibibytes=65536, options=("-F", "16", "-s", "32")):
    """The default is a card with 16 KiB clusters; real ones have that or more."""
    make = [tool("mkfs.vfat"), *options, "-C", str(image), str(kibibytes)]
    subprocess.run(make, check=True, capture_output=True)
    if files := [str(file) for file in folder.iterdir()]:
        subprocess.run([tool("mcopy"), "-s", "-i", str(image), *files, "::"], check=True)
    return image


def card_with(folder, track, name="ending.wav"):
    (folder / "card").mkdir()
    (folder / "card" / name).write_bytes(track)
    return fat_image(folder / "card.img", folder / "card")


def littlefs_image(folder, size):
    from littlefs import LittleFS

    files = LittleFS(block_size=4096, block_count=size // 4096, prog_size=256)
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if path.is_dir():
            files.mkdir(name)
        else:
            with files.open(name, "wb") as file:
                file.write(path.read_bytes())
    return bytes(files.context.buffer)
