"""Opening zip archives, which workbooks and Inspect logs are, within stated limits."""

import sys
import zlib
from pathlib import Path

from ethogram.core.errors import InputError
from ethogram.core.files import MAX_BYTES, check_size

# Inspect compresses with Zstandard.
if sys.version_info >= (3, 14):
    from zipfile import BadZipFile, ZipFile

    from compression.zstd import ZstdError
else:
    from backports.zstd import ZstdError
    from backports.zstd.zipfile import BadZipFile, ZipFile

__all__ = ["ZipFile", "open_archive", "read_member"]

MAX_UNPACKED = 2_000_000_000
MAX_RATIO = 500
"""Real logs unpack to 5 to 50 times their size."""
_ALWAYS_ALLOWED = 50_000_000


def open_archive(path: Path) -> ZipFile:
    """Refuses from the table of contents alone, since no member unpacks past its stated size."""
    check_size(path)
    try:
        archive = ZipFile(path)
    except BadZipFile:
        raise InputError(
            f"{path} is damaged, has a password, or is not a {path.suffix} file. Save it again."
        ) from None
    unpacked = sum(member.file_size for member in archive.infolist())
    limit = min(MAX_UNPACKED, max(_ALWAYS_ALLOWED, MAX_RATIO * path.stat().st_size))
    if unpacked > limit:
        archive.close()
        raise InputError(
            f"{path} unpacks to {unpacked / 1e6:,.0f} MB, past the limit of {limit / 1e6:,.0f} MB "
            "for an archive of its size. Split it, or save it in a text format."
        )
    return archive


def read_member(archive: ZipFile, name: str) -> bytes:
    if archive.getinfo(name).file_size > MAX_BYTES:
        raise InputError(
            f"{archive.filename}, {name} unpacks past the limit of {MAX_BYTES / 1e6:.0f} MB."
        )
    try:
        return archive.read(name)
    except (BadZipFile, zlib.error, ZstdError, EOFError, RuntimeError) as error:
        raise InputError(f"{archive.filename}, {name} cannot be unpacked: {error}.") from None
