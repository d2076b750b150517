"""A file being imported, as its importer sees it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import ValidationError

from ethogram.core.errors import InputError


@dataclass(eq=False)
class Source:
    path: Path
    subfolder: str | None = None
    """The condition that the layout of the folders gives."""
    run: str | None = None
    """Else the condition is this, which an importer sets if the file is one run of one setup."""
    fallback: str = ""
    """Else it is the name of the folder or file that the user gave."""
    named: bool = False
    """The user gave this very file."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """The headers that the user named, by field."""
    notes: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)

    def skip(self, error: InputError) -> None:
        self.faults.append(str(error))

    @contextmanager
    def reading(self, place: str) -> Iterator[None]:
        """Lets a fault cost only the part of the file that it is in."""
        try:
            yield
        except InputError as error:
            self.skip(error)
        except ValidationError as error:
            fault = error.errors()[0]
            name = "".join(f"[{p}]" if isinstance(p, int) else f".{p}" for p in fault["loc"])
            why = fault["msg"].removeprefix("Value error, ").replace("Input should", "should")
            self.faults.append(f"{place}: {name[1:] + ': ' if name else ''}{why}.")
        except ValueError as error:
            self.faults.append(f"{place}: {error}.")
        except (LookupError, TypeError, AttributeError) as error:
            # Logs have no schema, so any part of one may have a shape that nobody foresaw.
            self.faults.append(f"{place} is not laid out as its format is ({error!r:.200}).")
        except OSError as error:
            self.faults.append(f"{place} cannot be read: {error.strerror or error}.")
