"""Turns "this expression is a subclass of that one" into rules with at most two atoms."""

from dataclasses import dataclass, field
from decimal import Decimal
from itertools import count

from ontology.reasoning.expressions import (
    And,
    AtMost,
    Expression,
    Named,
    Not,
    OneOf,
    Only,
    Or,
    Property,
    Some,
    UnsupportedError,
)
from ontology.reasoning.literals import is_data_range, value_of
from ontology.reasoning.reader import SchemaReader
from ontology.reasoning.rules import Constraint, Rule, ValueTest, is_helper
from ontology.reasoning.terms import NOTHING, SUBCLASS, THING, TYPE, Triple, expand, is_literal

X, Y, Z = "?x", "?y", "?z"
ANYTHING = Named(THING)


@dataclass
class RuleBuilder:
    schema: SchemaReader
    axiom: str = ""  # the one being compiled
    rules: list[Rule] = field(default_factory=list)
    constraints: list[Constraint] = field(default_factory=list)
    value_tests: list[ValueTest] = field(default_factory=list)
    unsupported: list[str] = field(default_factory=list)
    _recognisers: dict[Expression, str] = field(default_factory=dict)
    _numbers: "count[int]" = field(default_factory=count)

    def derive(self, head: Triple, *body: Triple) -> None:
        if head not in body:
            self.rules.append(Rule(head, body, self.axiom))

    def forbid(self, *body: Triple, needs_two_values: bool = False) -> None:
        self.constraints.append(Constraint(body, self.axiom, needs_two_values))

    def report(self, reason: object) -> None:
        self.unsupported.append(f"{self.axiom}: {reason}")

    def subclass(self, narrow: Expression, broad: Expression) -> None:
        if isinstance(narrow, Or):
            for operand in narrow.operands:
                self.subclass(operand, broad)
            return
        try:
            self.conclude(((X, TYPE, self.recognise(narrow)),), broad)
        except UnsupportedError as error:
            self.report(error)

    def recognise(self, expression: Expression) -> str:
        """The class that will hold everything known to fit the expression."""
        if isinstance(expression, Named) and expression != ANYTHING:
            return expression.term
        if expression not in self._recognisers:
            bodies = self._conditions(expression)
            helper = self._recognisers[expression] = self._new_helper()
            for member, body in bodies:
                self.derive((member, TYPE, helper), *body)
        return self._recognisers[expression]

    def _conditions(self, expression: Expression) -> list[tuple[str, tuple[Triple, ...]]]:
        """The ways to be a member: each a term, and the atoms that must hold of it."""
        match expression:
            case Or(operands):
                return [(X, ((X, TYPE, self.recognise(operand)),)) for operand in operands]
            case And(operands) if parts := [operand for operand in operands if operand != ANYTHING]:
                halves = parts if len(parts) <= 2 else [And(tuple(parts[:-1])), parts[-1]]
                return [(X, tuple((X, TYPE, self.recognise(half)) for half in halves))]
            case OneOf(members) if not any(map(is_literal, members)):
                return [(member, ()) for member in members]
            case Some(link, filler):
                return [(X, (link.between(X, Y), *self._fits(Y, link, filler)))]
        raise UnsupportedError(f"members of {expression} cannot be recognised")

    def _fits(self, variable: str, link: Property, filler: Expression) -> tuple[Triple, ...]:
        if filler == ANYTHING:
            return ()
        if not is_data_range(filler):
            return ((variable, TYPE, self.recognise(filler)),)
        test = ValueTest(self._new_helper(), link.term, filler)
        self.value_tests.append(test)
        return ((variable, TYPE, test.helper),)

    def conclude(self, body: tuple[Triple, ...], expression: Expression, node: str = X) -> None:
        """Make `node` fit the expression wherever the body matches."""
        match expression:
            case Named(term) if term == NOTHING:
                self.forbid(*body)
            case Named(term):
                if term != THING:
                    self.derive((node, TYPE, term), *body)
                    self._note_subclass(body, term)
            case And(operands):
                for operand in operands:
                    try:
                        self.conclude(body, operand, node)
                    except UnsupportedError as error:
                        self.report(error)
            case _ if len(body) == 1 and body[0][:2] == (X, TYPE):
                self._restrict(body[0], expression)
            case _:
                helper = self._new_helper()
                self._restrict((X, TYPE, helper), expression)
                self.derive((node, TYPE, helper), *body)

    def _note_subclass(self, body: tuple[Triple, ...], superclass: str) -> None:
        # Equivalences and intersections imply places in the hierarchy that no triple states.
        if len(body) == 1 and body[0][1] == TYPE and not is_helper(subclass := body[0][2]):
            self.derive((subclass, SUBCLASS, superclass))

    def _restrict(self, member: Triple, expression: Expression) -> None:
        match expression:
            case Not(operand):
                self.forbid(member, (X, TYPE, self.recognise(operand)))
            case Some(link, OneOf((target,))):
                self.derive(link.between(X, self._as_in_data(link, target)), member)
            case Only(link, filler):
                self.all_values((member,), link, filler)
            case AtMost(link, 0, filler):
                self.forbid(member, link.between(X, Y), *self._fits(Y, link, filler))
            case AtMost(link, 1, filler):
                self.one_value((member,), link, filler)
            case _:
                raise UnsupportedError(f"nothing is concluded from being {expression}")

    def all_values(self, guard: tuple[Triple, ...], link: Property, filler: Expression) -> None:
        body = (link.between(X, Y), *guard)
        if is_data_range(filler):
            self.forbid(*body, *self._fits(Y, link, Not(filler)))
        else:
            self.conclude(body, filler, Y)

    def one_value(self, guard: tuple[Triple, ...], link: Property, filler: Expression = ANYTHING) -> None:
        # Two names may denote one individual, so only literals can be too many.
        if not (is_data_range(filler) or self.schema.has_type(link.term, "owl:DatatypeProperty")):
            raise UnsupportedError(f"a single value for {link} would need owl:sameAs")
        fitting = (*self._fits(Y, link, filler), *self._fits(Z, link, filler))
        self.forbid(link.between(X, Y), link.between(X, Z), *guard, *fitting, needs_two_values=True)

    def _as_in_data(self, link: Property, term: str) -> str:
        """`5` as `"5"^^xsd:decimal` where that is the range, so that no value is stated twice."""
        decimal = expand("xsd:decimal")
        if is_literal(term) and decimal in self.schema.objects(link.term, "rdfs:range"):
            space, value = value_of(term)
            if space == "xsd:decimal":
                return f'"{Decimal(value).normalize():f}"^^{decimal}'
        return term

    def _new_helper(self) -> str:
        return f"#{next(self._numbers)}"
