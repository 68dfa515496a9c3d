"""Why a triple holds: a search backwards through the rules, over the materialised graph."""

from __future__ import annotations

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING, TypeAlias

from ontology.reasoning.literals import contains
from ontology.reasoning.rules import Rule, Ruleset, bind, is_helper, is_variable, relation
from ontology.reasoning.terms import TYPE, Triple

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

_Premises: TypeAlias = tuple[Triple, ...]
_LOOKUPS_BEFORE_A_SCAN = 32


@dataclass(frozen=True)
class Proof:
    """`axiom` is None for an asserted triple. A triple that an axiom entails alone has no premises."""

    triple: Triple
    axiom: str | None
    premises: tuple[Proof, ...]


def prove(connection: DuckDBPyConnection, rules: Ruleset, triple: Triple) -> Proof | None:
    """A short proof from the view `triples(s, p, o, inferred)`, or None if the triple is not there."""
    graph = _Graph(connection)
    if not graph.matches(triple):
        return None
    return _Search(graph, rules).run(triple)


class _Graph:
    """Cached look-ups. The view is sorted by subject, so any other look-up costs a scan."""

    def __init__(self, connection: DuckDBPyConnection) -> None:
        self._connection = connection
        self._by_subject: dict[str, dict[tuple[str, str], list[Triple]]] = {}
        self._scans: dict[tuple[str, str], dict[str, list[Triple]]] = {}
        self._lookups: Counter[tuple[str, str]] = Counter()
        self.asserted: set[Triple] = set()

    def matches(self, atom: Triple) -> Sequence[Triple]:
        """The triples that fit the atom's constants, asserted ones first."""
        subject, ending = atom[0], (atom[1], "?" if is_variable(atom[2]) else atom[2])
        if subject in self._by_subject:
            return self._by_subject[subject].get(ending, ())
        self._lookups[ending] += 1
        if is_variable(subject) or ending in self._scans or self._lookups[ending] > _LOOKUPS_BEFORE_A_SCAN:
            return self._scan(*ending).get("?" if is_variable(subject) else subject, ())
        index = self._by_subject[subject] = defaultdict(list)
        for triple in self._fetch(s=subject):
            index[triple[1], triple[2]].append(triple)
            index[triple[1], "?"].append(triple)
        return index.get(ending, ())

    def _scan(self, predicate: str, target: str) -> Mapping[str, list[Triple]]:
        if (predicate, target) not in self._scans:
            index = self._scans[predicate, target] = defaultdict(list)
            index["?"] = self._fetch(p=predicate) if target == "?" else self._fetch(p=predicate, o=target)
            for triple in index["?"]:
                index[triple[0]].append(triple)
        return self._scans[predicate, target]

    def _fetch(self, **wanted: str) -> list[Triple]:
        condition = " AND ".join(f"{column} = ${column}" for column in wanted)
        query = f"SELECT s, p, o, inferred FROM triples WHERE {condition} ORDER BY inferred, s, p, o"
        rows = self._connection.execute(query, wanted).fetchall()
        self.asserted.update(row[:3] for row in rows if not row[3])
        return [row[:3] for row in rows]


class _Search:
    """Tries the ways to derive each goal, shallow ones first, until the proved ones reach the root.

    A proof is only ever built from finished proofs, so it cannot be circular. Each further match of
    a rule waits longer, so a country's thousands of hotels do not hold up the other ways.
    """

    def __init__(self, graph: _Graph, rules: Ruleset) -> None:
        self._graph = graph
        self._tests = {test.helper: test.data_range for test in rules.value_tests}
        self._rules: defaultdict[str, list[Rule]] = defaultdict(list)
        for rule in rules.rules:
            self._rules[relation(rule.head)].append(rule)
        self._agenda: list[tuple[int, int, Triple, str, Iterator[_Premises]]] = []
        self._order = count()
        self._proofs: dict[Triple, Proof] = {}
        self._waiting: dict[Triple, list[tuple[Triple, str, _Premises]]] = {}

    def run(self, root: Triple) -> Proof | None:
        self._open(root, 0)
        while self._agenda and root not in self._proofs:
            cost, _, goal, axiom, ways = heapq.heappop(self._agenda)
            if goal in self._proofs or (premises := next(ways, None)) is None:
                continue
            for premise in premises:
                self._open(premise, cost + 1)
                self._waiting[premise].append((goal, axiom, premises))
            self._settle(goal, axiom, premises)
            heapq.heappush(self._agenda, (cost + 1, next(self._order), goal, axiom, ways))
        return self._proofs.get(root)

    def _open(self, goal: Triple, cost: int) -> None:
        if goal in self._waiting:
            return
        self._waiting[goal] = []
        if goal in self._graph.asserted:
            self._proofs[goal] = Proof(goal, None, ())
            return
        for rule in self._rules[relation(goal)]:
            entry = (cost + _detour(rule), next(self._order), goal, rule.axiom, self._ways(rule, goal))
            heapq.heappush(self._agenda, entry)

    def _settle(self, goal: Triple, axiom: str, premises: _Premises) -> None:
        steps = [(goal, axiom, premises)]
        for goal, axiom, premises in steps:
            if goal not in self._proofs and all(premise in self._proofs for premise in premises):
                self._proofs[goal] = Proof(goal, axiom, tuple(self._proofs[premise] for premise in premises))
                steps += self._waiting[goal]

    def _ways(self, rule: Rule, goal: Triple) -> Iterator[_Premises]:
        if (bindings := _unify(rule.head, goal)) is not None:
            yield from self._solve([bind(atom, bindings) for atom in rule.body])

    def _solve(self, atoms: Sequence[Triple]) -> Iterator[_Premises]:
        """Triples of the graph that satisfy the atoms. Helper classes give way to what they stand for."""
        if not atoms:
            yield ()
            return
        atom = min(atoms, key=_difficulty)
        rest = [other for other in atoms if other != atom]
        if atom[2] in self._tests:
            if contains(self._tests[atom[2]], atom[0]):
                yield from self._solve(rest)
        elif is_helper(atom[2]):
            for rule in self._rules[atom[2]]:
                for premises in self._ways(rule, atom):
                    for others in self._solve(rest):
                        yield tuple(dict.fromkeys(premises + others))
        else:
            for triple in self._graph.matches(atom):
                if (bindings := _unify(atom, triple)) is not None:
                    for others in self._solve([bind(other, bindings) for other in rest]):
                        yield tuple(dict.fromkeys((triple, *others)))


def _detour(rule: Rule) -> int:
    """A type is better explained by a narrower type than by a domain, or by a range, which needs a scan."""
    if rule.head[1] != TYPE or all(atom[1] == TYPE for atom in rule.body):
        return 0
    return 2 if rule.body[0][0] == rule.head[0] else 4


def _difficulty(atom: Triple) -> int:
    subject, predicate, target = atom
    if not is_variable(subject):
        return int(is_variable(target))
    return 3 if predicate == TYPE or is_variable(target) else 2


def _unify(atom: Triple, triple: Triple) -> dict[str, str] | None:
    bindings = {term: value for term, value in zip(atom, triple, strict=True) if is_variable(term)}
    return bindings if bind(atom, bindings) == triple else None
