"""The command line. Each command is a thin call of the `Study` method of the same name."""

import gc
import signal
import sys

from ethogram.cli.commands import app
from ethogram.cli.output import complain
from ethogram.core.errors import EthogramError, InputError


def main() -> None:
    """Exits with 0 when done, 1 when stopped or done in part, and 2 for bad input."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    gc.set_threshold(50_000)  # At Python's 700, a tenth of the time goes on looking for garbage.
    try:
        app(prog_name="ethogram")
    except EthogramError as error:
        complain(str(error))
        sys.exit(2 if isinstance(error, InputError) else 1)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        complain(
            f"{place}{error.strerror or error}. Check the path, the free space and your rights, "
            "then run the same command again."
        )
        sys.exit(1)
    except SystemExit as stop:
        if stop.code != 130:  # How typer reports Ctrl-C.
            raise
        complain("Interrupted. What was done is stored: run the same command again to go on.")
        sys.exit(1)
