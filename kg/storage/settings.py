"""What every triple of a graph depends on, besides its records."""

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Self

from kg.facts.terms import DEFAULT_BASE, Minter
from kg.storage.ledger import Ledger
from ontology.schema import PREFIXES, ExtensionError, Schema

BASE_IRI = "base_iri"


@dataclass(frozen=True, slots=True)
class GraphSettings:
    minter: Minter
    extensions: tuple[str, ...]

    @classmethod
    def read(cls, ledger: Ledger) -> Self:
        return cls(Minter(ledger.setting(BASE_IRI) or DEFAULT_BASE), tuple(ledger.extensions().values()))

    def schema(self) -> Schema:
        return Schema.load(self.extensions)

    @property
    def prefixes(self) -> dict[str, str]:
        return {"": self.minter.base, **PREFIXES}


def read_extensions(paths: Iterable[str | PathLike[str]]) -> dict[str, str]:
    """The Turtle of each file, checked, by the file's name."""
    extensions = {}
    for path in map(Path, paths):
        try:
            extensions[path.name] = path.read_text(encoding="utf-8-sig")
            Schema.load([extensions[path.name]])
        except (OSError, UnicodeDecodeError) as error:
            raise ExtensionError(f"{path}: {error}; --ontology takes a Turtle file in UTF-8") from error
        except ExtensionError as error:
            raise ExtensionError(str(error).replace("ontology extension 1", str(path))) from error
    return extensions
