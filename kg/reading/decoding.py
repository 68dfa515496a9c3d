"""From a file's bytes to its lines."""

import re
from collections.abc import Iterator
from pathlib import Path

import chardet

from kg.reading.notes import InputError, Notes

# What spreadsheets and editors save in. With more to choose from, small files are misjudged.
ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251", "cp874", "cp932", "cp949", "gb18030"),
)
BLOCK = 1 << 16
MAX_LINE = 256_000_000
UNDECODED = re.compile("[\udc80-\udcff]")
REMEDY = "save the file as UTF-8, or name its encoding with --encoding"


def read_lines(path: Path, encoding: str | None, notes: Notes) -> Iterator[str]:
    """The lines with their endings as they are in the file."""
    number = 0
    try:
        encoding = encoding or _detected(path, notes)
        with path.open(encoding=encoding, errors="surrogateescape", newline="") as file:
            for number, line in enumerate(iter(lambda: file.readline(MAX_LINE), ""), 1):
                if len(line) == MAX_LINE:
                    problem = f"the line is over the limit of {MAX_LINE:,} characters; use JSON Lines"
                    raise InputError(f"{path}, line {number}", problem)
                if not line.isascii() and UNDECODED.search(line):
                    raise InputError(f"{path}, line {number}", f"the text is not {encoding}; {REMEDY}")
                yield line.removeprefix("\ufeff")
    except UnicodeError:
        raise InputError(f"{path}, after line {number}", f"the text is not {encoding}; {REMEDY}") from None
    except LookupError:
        raise InputError(
            str(path), f"{encoding!r} is not an encoding; use one like utf-8 or cp1252"
        ) from None
    except OSError as error:
        raise InputError(str(path), f"{error.strerror}; check the path and its permissions") from None


def _detected(path: Path, notes: Notes) -> str:
    with path.open("rb") as file:
        # ASCII tells nothing, so the sample starts where it ends.
        blocks = iter(lambda: file.read(BLOCK), b"")
        sample = next((block for block in blocks if not block.isascii()), b"") + file.read(BLOCK)
    encoding = chardet.detect(sample, include_encodings=ENCODINGS, compat_names=False)["encoding"]
    if not encoding:
        raise InputError(str(path), f"this does not look like text; {REMEDY}")
    if not encoding.startswith("utf"):
        notes.warn(str(path), f"read as {encoding}; if its letters come out wrong, use --encoding")
    return encoding
