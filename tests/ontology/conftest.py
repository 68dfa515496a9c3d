from dataclasses import dataclass

import duckdb
import pyoxigraph
import pytest

from ontology.reasoning import Ruleset, compile_rules, materialise, prove
from ontology.schema import PREFIXES

EX = "http://example.org/"


def parse(turtle):
    prologue = "".join(f"@prefix {name}: <{iri}> ." for name, iri in (PREFIXES | {"": EX}).items())
    return [quad.triple for quad in pyoxigraph.parse(prologue + turtle, pyoxigraph.RdfFormat.TURTLE)]


def as_strings(triples):
    return {tuple(map(str, triple)) for triple in triples}


@dataclass
class Reasoned:
    """A materialised graph, whose methods take Turtle."""

    connection: duckdb.DuckDBPyConnection
    rules: Ruleset
    asserted: set
    inferred: set

    @staticmethod
    def triples(turtle):
        return as_strings(parse(turtle))

    def prove(self, turtle):
        (triple,) = self.triples(turtle)
        return prove(self.connection, self.rules, triple)


@pytest.fixture(scope="session")
def reason():
    """`reason(schema, data)`: the schema as Turtle or as triples, the data as Turtle."""

    def run(schema, data=""):
        axioms = parse(schema) if isinstance(schema, str) else schema
        asserted = as_strings([*axioms, *parse(data)])
        rules = compile_rules(axioms)
        connection = duckdb.connect(config={"threads": 1})
        connection.execute(
            """CREATE TABLE asserted AS SELECT t[1] AS s, t[2] AS p, t[3] AS o
            FROM (SELECT string_split(unnest(string_split($1, chr(10))), chr(9)) AS t)""",
            ["\n".join(map("\t".join, asserted))],
        )
        materialise(connection, rules)
        connection.execute(
            """CREATE TABLE triples AS
            SELECT s, p, o, false AS inferred FROM asserted UNION ALL SELECT s, p, o, true FROM inferred"""
        )
        rows = connection.execute("SELECT s, p, o FROM triples WHERE inferred").fetchall()
        assert len(rows) == len(set(rows) - asserted)
        return Reasoned(connection, rules, asserted, set(rows))

    return run
