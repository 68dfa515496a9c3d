"""A query's text, the parameters that its header declares, and the filling in of their terms."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product, takewhile
from typing import Self

from pyoxigraph import Literal, NamedNode

from queries.errors import QueryError
from queries.syntax import code_of

Term = NamedNode | Literal

_DECLARATION = re.compile(
    r"\$(?P<name>\w+) \((?P<type>[\w-]+)(?P<list> list)?"
    r"(?:, (?:(?P<optional>optional)|default (?P<default>.+?)))?\): (?P<meaning>.+)"
)
_DECLARING_LINE = re.compile(r"^[ \t]*#[# ]*\$\w+ \(.*", re.MULTILINE)
_BARE = re.compile(r'"[0-9]+"\^\^<http://www.w3.org/2001/XMLSchema#integer>')
_PLACEHOLDER = re.compile(r"\$(\w+)")


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    type: str
    meaning: str = ""
    is_list: bool = False
    is_required: bool = True
    default: str | None = None

    def __str__(self) -> str:
        need = f", default {self.default}" if self.default else "" if self.is_required else ", optional"
        return f"{self.name} ({self.type}{' list' * self.is_list}{need}): {self.meaning}"


@dataclass(frozen=True, slots=True)
class Template:
    name: str
    text: str
    question: str
    parameters: tuple[Parameter, ...]

    @classmethod
    def from_text(cls, text: str, name: str = "the query") -> Self:
        """The header is the comment that opens the text: a question, then a line for each parameter."""
        comments = takewhile(lambda line: line.startswith("#"), map(str.strip, text.strip().splitlines()))
        header = [line.lstrip("# ") for line in comments]
        declared = (_parameter(line, name) for line in header if _DECLARING_LINE.match(f"# {line}"))
        question = " ".join(takewhile(lambda line: line and not line.startswith("$"), header))
        return cls(name, text, question, tuple(declared))

    def placeholders(self) -> list[str]:
        return list(dict.fromkeys(_PLACEHOLDER.findall(code_of(self.text))))

    def fill(self, terms: Mapping[str, Sequence[Term]]) -> str:
        """A line that uses a parameter is written once for each of its terms: not at all, if it has none.

        >>> text = "?hotel a $kinds .\\n?hotel sg:stars $stars ."
        >>> Template.from_text(text).fill({"kinds": [NamedNode("urn:a"), NamedNode("urn:b")], "stars": []})
        '?hotel a <urn:a> . ?hotel a <urn:b> .\\n'
        """
        if not terms:
            return self.text
        # Copies share a line, so that an error's line number is still the file's.
        filled = "\n".join(" ".join(_copies(line, code, terms)) for line, code in self._lines())
        return _DECLARING_LINE.sub("", filled, len(self.parameters)) if self.parameters else filled

    def _lines(self) -> Iterator[tuple[str, str]]:
        start = 0
        for code in code_of(self.text).split("\n"):
            yield self.text[start : start + len(code)], code
            start += len(code) + 1


def _copies(line: str, code: str, terms: Mapping[str, Sequence[Term]]) -> Iterator[str]:
    slots = [slot for slot in _PLACEHOLDER.finditer(code) if slot[1] in terms]
    names = list(dict.fromkeys(slot[1] for slot in slots))
    for number, chosen in enumerate(product(*(terms[name] for name in names))):
        copy = line
        for slot in reversed(slots):
            copy = copy[: slot.start()] + _written(chosen[names.index(slot[1])]) + copy[slot.end() :]
        # A comment at the end of one copy must not swallow the next.
        yield f"\n{copy}" if number and "#" in line else copy


def _written(term: Term) -> str:
    """Oxigraph escapes the term. A whole number is bare, which is the only form that LIMIT takes."""
    return term.value if isinstance(term, Literal) and _BARE.fullmatch(str(term)) else str(term)


def _parameter(line: str, query: str) -> Parameter:
    found = _DECLARATION.fullmatch(line)
    if not found:
        raise QueryError(
            f"{query}: cannot read {line!r}; write it like '$stars (number, default 3): meaning'"
        )
    is_required = not (found["optional"] or found["default"])
    return Parameter(
        found["name"], found["type"], found["meaning"], bool(found["list"]), is_required, found["default"]
    )
