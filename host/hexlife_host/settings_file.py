"""Reading and editing the owner's hexlife.toml."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import tomlkit
from tomlkit.exceptions import ParseError, TOMLKitError

from hexlife import InputError
from hexlife.settings import Settings
from hexlife_host.files import SETTINGS_TEMPLATE, read_text, write_whole
from hexlife_host.settings_schema import canonical_key, checked

NAME = "hexlife.toml"
MOST_BYTES = 64 * 1024


@dataclass(frozen=True)
class SettingsFile:
    """The text of a hexlife.toml that has been checked, and the values that it sets."""

    text: str
    values: dict[str, object]

    @classmethod
    def parse(cls, text: str, name: str = NAME) -> "SettingsFile":
        try:
            return cls(text, checked(tomlkit.parse(text).unwrap()))
        except ParseError as error:
            line = text.split("\n")[error.line - 1 : error.line]
            raise InputError(
                f"{name}, line {error.line}: cannot read `{''.join(line).strip()[:60]}` ({error}). "
                'Write key = value, with text in "straight quotes", true or false in lower case '
                "and a point in decimals"
            ) from None
        except (InputError, TOMLKitError) as error:
            raise InputError(f"{name}: {error}") from None

    @classmethod
    def read(cls, path: Path) -> "SettingsFile":
        return cls.parse(read_text(path, MOST_BYTES), str(path))

    @classmethod
    def template(cls) -> "SettingsFile":
        return cls.read(SETTINGS_TEMPLATE)

    @classmethod
    def find(cls, named: Path | None) -> "SettingsFile | None":
        """The file named by --settings, else hexlife.toml in this folder if there is one."""
        return cls.read(named or Path(NAME)) if named or Path(NAME).exists() else None

    @property
    def settings(self) -> Settings:
        return Settings(self.values)

    def changed(self, changes: Mapping[str, object]) -> "SettingsFile":
        """A copy with new values and every comment intact. None removes a setting."""
        document = tomlkit.parse(self.text)
        as_written = {canonical_key(key): key for key in document}
        for key, value in changes.items():
            if value is None:
                document.pop(as_written.get(key, key), None)
            elif self.values.get(key) != value:
                document[as_written.get(key, key)] = value
        text = tomlkit.dumps(document)
        if "\r\n" in self.text:
            text = text.replace("\r\n", "\n").replace("\n", "\r\n")
        return self.parse(text)

    def write(self, path: Path) -> None:
        write_whole(path, self.text.encode())
