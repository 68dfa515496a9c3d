"""Semi-naive evaluation of rules in DuckDB, on terms encoded as integers."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import TYPE_CHECKING

from ontology.reasoning.joins import Join, Shape, split, starting_at
from ontology.reasoning.literals import contains
from ontology.reasoning.rules import Constraint, Rule, Ruleset, is_helper, is_variable, relation, variables
from ontology.reasoning.terms import NOTHING, SUBCLASS, SUBPROPERTY, THING, TYPE, Triple, is_literal

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection


def materialise(connection: DuckDBPyConnection, rules: Ruleset) -> None:
    """Create the temporary view `inferred(s, p, o)`: what `asserted(s, p, o)` entails and does not state."""
    closure = Closure(connection, "reasoning", rules)
    closure.compute("asserted")
    connection.execute(f"CREATE OR REPLACE TEMP VIEW inferred AS {closure.inferred_sql()}")


class Closure:
    """The temporary tables NAME_terms(id, term) and NAME_facts(s, p, o, round).

    Literals have negative ids. Given triples are of round 0. Only the properties that the rules
    and constraints mention are loaded.
    """

    def __init__(
        self,
        connection: DuckDBPyConnection,
        name: str,
        rules: Ruleset,
        constraints: Sequence[Constraint] = (),
    ) -> None:
        self._connection = connection
        self._terms, self._facts = f"{name}_terms", f"{name}_facts"
        self._rules = _with_shortcuts(rules.rules)
        self._constraints = constraints
        atoms = [atom for rule in rules.rules for atom in (rule.head, *rule.body)]
        atoms += [atom for constraint in constraints for atom in constraint.body]
        self._predicates = {atom[1] for atom in atoms} | {TYPE}
        constants = {term for atom in atoms for term in atom if not is_variable(term)} | {
            TYPE,
            THING,
            NOTHING,
        }
        self._ids = {term: -n if is_literal(term) else n for n, term in enumerate(sorted(constants), 1)}
        self._names = {number: term for term, number in self._ids.items()}
        self._value_tests = [test for test in rules.value_tests if test.helper in constants]
        self._populated: set[str] = set()

    def compute(self, source: str) -> None:
        self._load(source)
        for round_ in count():
            changed = self._relations(round_)
            changed |= self._test_values(round_, changed)
            self._populated |= changed
            joins = list(self._joins(round_, changed))
            if not joins:
                return
            self._connection.execute(
                f"""INSERT INTO {self._facts}
                SELECT s, p, o, {round_ + 1}
                FROM (SELECT DISTINCT * FROM ({" UNION ALL ".join(joins)}) derived(s, p, o) WHERE s > 0)
                ANTI JOIN {self._facts} USING (s, p, o)"""
            )

    def _load(self, source: str) -> None:
        # One JSON parameter: DuckDB converts Python lists item by item, which is far slower.
        self._connection.execute(
            f"""CREATE OR REPLACE TEMP TABLE {self._terms} AS
            SELECT unnest(from_json($1, '["INTEGER"]')) AS id,
                unnest(from_json($2, '["VARCHAR"]')) AS term""",
            [json.dumps(list(self._ids.values())), json.dumps(list(self._ids))],
        )
        predicates = f"SELECT term FROM {self._terms} WHERE id IN ({self._id_list(self._predicates)})"
        relevant = f"(SELECT s, p, o FROM {source} WHERE p IN ({predicates}))"
        self._connection.execute(
            f"""INSERT INTO {self._terms}
            SELECT (row_number() OVER () + {len(self._ids)}) * if(starts_with(term, '"'), -1, 1), term
            FROM (SELECT s AS term FROM {relevant} UNION SELECT o FROM {relevant})
            ANTI JOIN {self._terms} USING (term);

            CREATE OR REPLACE TEMP TABLE {self._facts} AS
            SELECT subject.id AS s, predicate.id AS p, target.id AS o, 0 AS round
            FROM {source} given
            JOIN {self._terms} predicate
              ON given.p = predicate.term AND predicate.id IN ({self._id_list(self._predicates)})
            JOIN {self._terms} subject ON given.s = subject.term
            JOIN {self._terms} target ON given.o = target.term"""
        )
        if stated := [rule.head for rule in self._rules if not rule.body]:
            self._insert([[self._ids[term] for term in triple] for triple in stated], round_=-1)

    def _insert(self, triples: Sequence[Sequence[int]], round_: int) -> None:
        self._connection.execute(
            f"""INSERT INTO {self._facts}
            SELECT s, p, o, {round_} FROM (
                SELECT DISTINCT t[1] AS s, t[2] AS p, t[3] AS o
                FROM unnest(from_json($1, '[["INTEGER"]]')) u(t)
            ) ANTI JOIN {self._facts} USING (s, p, o)""",
            [json.dumps(triples)],
        )

    def _relations(self, round_: int) -> set[str]:
        """The classes and properties that gained facts in a round."""
        rows = self._connection.execute(
            f"SELECT DISTINCT if(p = {self._ids[TYPE]}, o, p) FROM {self._facts} WHERE {_made_in(round_)}"
        ).fetchall()
        return {self._names[number] for (number,) in rows if number in self._names}

    def _test_values(self, round_: int, changed: set[str]) -> set[str]:
        """Sort the round's new values into data ranges; return the helper classes that gained some."""
        tests = defaultdict(list)
        for test in self._value_tests:
            if test.predicate in changed:
                tests[self._ids[test.predicate]].append(test)
        if not tests:
            return set()
        values = self._connection.execute(
            f"""SELECT p, o, term FROM {self._terms} JOIN (
                SELECT DISTINCT p, o FROM {self._facts}
                WHERE {_made_in(round_)} AND p IN ({", ".join(map(str, tests))})
            ) ON id = o"""
        ).fetchall()
        members = [
            (number, self._ids[TYPE], self._ids[test.helper])
            for predicate, number, term in values
            for test in tests[predicate]
            if contains(test.data_range, term)
        ]
        if members:
            self._insert(members, round_)
        return {self._names[helper] for _, _, helper in members}

    def _joins(self, round_: int, changed: set[str]) -> Iterator[str]:
        """One query for each shape of rule that the round's new facts can set off."""
        batches: defaultdict[Shape, set[tuple[int, ...]]] = defaultdict(set)
        for rule in self._rules:
            relations = [relation(atom) for atom in rule.body]
            if not self._populated.issuperset(relations):
                continue
            starts = [position for position, name in enumerate(relations) if name in changed]
            # In round 0 every fact is new, so one start finds every match.
            for start in starts[:1] if round_ == 0 else starts:
                shape, constants = split((*starting_at(rule.body, start), rule.head), self._ids)
                batches[shape].add(constants)
        for shape, rows in batches.items():
            yield Join(self._facts, shape[:-1], sorted(rows)).select(shape[-1], _made_in(round_))

    def matches(self) -> Iterator[tuple[Constraint, dict[str, str]]]:
        """Each match of a constraint's body, as the terms that its variables take."""
        batches: defaultdict[tuple[Shape, bool], list[tuple[int, ...]]] = defaultdict(list)
        for number, constraint in enumerate(self._constraints):
            if self._populated.issuperset(map(relation, constraint.body)):
                shape, constants = split(constraint.body, self._ids)
                batches[shape, constraint.needs_two_values].append((*constants, number))
        for (shape, needs_two_values), rows in batches.items():
            columns = [f"v{n}" for n in range(len(variables(self._constraints[rows[0][-1]].body)))]
            found = Join(self._facts, shape, rows).select([f"c{len(rows[0]) - 1} AS number", *columns])
            for number, *terms in self._connection.execute(
                f"""SELECT DISTINCT number, {", ".join(f"term_{column}.term" for column in columns)}
                FROM (FROM {found} WHERE {"v1 < v2" if needs_two_values else "true"})
                {" ".join(f"JOIN {self._terms} term_{c} ON term_{c}.id = {c}" for c in columns)}"""
            ).fetchall():
                constraint = self._constraints[number]
                yield constraint, dict(zip(variables(constraint.body), terms, strict=True))

    def inferred_sql(self) -> str:
        hierarchies = self._id_list([SUBCLASS, SUBPROPERTY])
        helpers = self._id_list([THING, *filter(is_helper, self._ids)])
        return f"""SELECT subject.term AS s, predicate.term AS p, target.term AS o
            FROM (
                FROM {self._facts} WHERE round <> 0 AND NOT (p = {self._ids[TYPE]} AND o IN ({helpers}))
            ) fact
            JOIN {self._terms} predicate
              ON fact.p = predicate.id AND predicate.id IN ({self._id_list(self._predicates)})
            JOIN {self._terms} subject ON fact.s = subject.id
            JOIN {self._terms} target ON fact.o = target.id
            WHERE fact.p NOT IN ({hierarchies}) OR NOT (
                fact.s = fact.o OR fact.o = {self._ids[THING]} OR fact.s = {self._ids[NOTHING]}
                OR starts_with(subject.term, '_:') OR starts_with(target.term, '_:')
            )"""

    def drop(self) -> None:
        self._connection.execute(f"DROP TABLE {self._facts}; DROP TABLE {self._terms}")

    def _id_list(self, terms: Iterable[str]) -> str:
        return ", ".join(str(number) for number in sorted(self._ids[term] for term in terms))


def _made_in(round_: int) -> str:
    # Round -1 holds what axioms entail by themselves, which is as new in round 0 as the given triples.
    return "round <= 0" if round_ == 0 else f"round = {round_}"


def _with_shortcuts(rules: Sequence[Rule]) -> list[Rule]:
    """Add a rule from each class to every class above it, so that a hierarchy takes one round."""
    parents = defaultdict(list)
    others = []
    for rule in rules:
        if len(rule.body) == 1 and rule.body[0][1] == rule.head[1] == TYPE:
            parents[rule.body[0]].append(rule.head)
        else:
            others.append(rule)
    for member in parents:
        above: list[Triple] = [member]
        for atom in above:
            above += [parent for parent in dict.fromkeys(parents.get(atom, ())) if parent not in above]
        others += [Rule(head, (member,), "") for head in above[1:]]
    return others
