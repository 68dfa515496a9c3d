"""Output files that appear whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from ontology.errors import StaygraphError


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A failed run leaves last night's file in place."""
    is_device = path.exists() and not path.is_file()  # such as /dev/stdout, which must not be replaced
    target = path.resolve()
    partial = path if is_device else target.with_name(f".{target.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            yield file
        if not is_device:
            partial.replace(target)
    except OSError as error:
        raise StaygraphError(
            f"cannot write {path}: {error.strerror or error}; check the folder and free space"
        ) from error
    finally:
        if not is_device:
            partial.unlink(missing_ok=True)
