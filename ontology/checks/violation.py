from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Violation:
    """`focus` is the node at fault, in N-Triples syntax. `message` is one line."""

    focus: str
    message: str
