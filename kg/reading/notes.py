"""What reading has to tell the user: errors, and notes on what it passed over."""

from dataclasses import dataclass, field

from ontology.errors import StaygraphError

MAX_WARNINGS = 20


class InputError(StaygraphError):
    """Input that cannot be read without guessing."""

    def __init__(self, where: str, problem: str) -> None:
        super().__init__(one_line(f"{where}: {problem}"))
        self.where, self.problem = where, problem

    def __reduce__(self) -> tuple[type["InputError"], tuple[str, str]]:
        return InputError, (self.where, self.problem)


class RowError(Exception):
    """A fault in a row, raised where its place in the file is not known."""


@dataclass(slots=True)
class Notes:
    blank: int = 0
    """Rows skipped because they have neither a name nor a text."""
    repeated: int = 0
    """Rows skipped because they equal an earlier one."""
    unused_columns: dict[str, set[str]] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    more_warnings: int = 0
    """How many did not fit into `warnings`."""

    def warn(self, where: str, message: str) -> None:
        if len(self.warnings) < MAX_WARNINGS:
            self.warnings.append(one_line(f"{where}: {message}"))
        else:
            self.more_warnings += 1


def one_line(message: str) -> str:
    return " ".join(message.encode(errors="replace").decode().split())
