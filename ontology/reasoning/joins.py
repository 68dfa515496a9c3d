"""SQL for rule bodies. Rules that differ only in their constants share one join with a small table."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from ontology.reasoning.rules import is_variable, variables
from ontology.reasoning.terms import TYPE, Triple

Shape: TypeAlias = tuple[Triple, ...]


def split(atoms: Iterable[Triple], ids: Mapping[str, int]) -> tuple[Shape, tuple[int, ...]]:
    """The atoms with variables numbered and constants replaced by columns, and those constants."""
    renamed: dict[str, str] = {}
    constants: list[int] = []

    def generalise(term: str) -> str:
        if is_variable(term):
            return renamed.setdefault(term, f"v{len(renamed)}")
        if term == TYPE:
            return str(ids[TYPE])
        constants.append(ids[term])
        return f"c{len(constants) - 1}"

    shape = tuple((generalise(s), generalise(p), generalise(o)) for s, p, o in atoms)
    return shape, tuple(constants)


@dataclass(frozen=True)
class Join:
    """The matches of `body` in the table `facts`, for each row of constants c0, c1, ..."""

    facts: str
    body: Shape
    rows: Sequence[tuple[int, ...]]

    def select(self, terms: Iterable[str], first_atom_filter: str = "true") -> str:
        columns = [f"c{position}" for position in range(len(self.rows[0]))]
        values = ", ".join(f"({', '.join(map(str, row))})" for row in self.rows)
        sql = f"(VALUES {values}) known({', '.join(columns)})"
        steps = []
        for position, atom in enumerate(self.body):
            conditions, bound = self._match(atom, columns)
            if position == 0:
                conditions.append(first_atom_filter)
            selected = ", ".join(["known.*", *(f"{column} AS {name}" for name, column in bound.items())])
            # Left to reorder the joins, the planner may pair unrelated properties on a hub like a country.
            mode = "NOT MATERIALIZED" if position == len(self.body) - 1 else "MATERIALIZED"
            steps.append(
                f"step{position} AS {mode} "
                f"(SELECT {selected} FROM {self.facts}, {sql} WHERE {' AND '.join(conditions)})"
            )
            sql = f"step{position} known"
            columns += bound
        return f"(WITH {', '.join(steps)} SELECT {', '.join(terms)} FROM {sql})"

    def _match(self, atom: Triple, known: Sequence[str]) -> tuple[list[str], dict[str, str]]:
        conditions: list[str] = []
        bound: dict[str, str] = {}
        for column, term in zip("spo", atom, strict=True):
            if term in known or term.isdigit():
                conditions.append(f"{column} = {term}")
            elif term in bound:
                conditions.append(f"{column} = {bound[term]}")
            else:
                bound[term] = column
            if term.startswith("c"):
                # Redundant, but it is applied during the scan.
                wanted = sorted({row[int(term[1:])] for row in self.rows})
                conditions.append(f"{column} IN ({', '.join(map(str, wanted))})")
        return conditions, bound


def starting_at(body: Sequence[Triple], first: int) -> tuple[Triple, ...]:
    """The body from one of its atoms on, ordered so that each atom shares a variable with an earlier one."""
    ordered, waiting = [body[first]], [*body[:first], *body[first + 1 :]]
    while waiting:
        seen = set(variables(ordered))
        ordered.append(next(atom for atom in waiting if seen.intersection(atom)))
        waiting.remove(ordered[-1])
    return tuple(ordered)
