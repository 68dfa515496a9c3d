"""Validates a graph against shapes.ttl with pySHACL.

Each shape judges a node by its own values of one path. So DuckDB groups the nodes that have the
same values, and pySHACL, which holds its graph in Python objects, sees one node of each group.
"""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from ontology.checks.violation import Violation
from ontology.reasoning.terms import TYPE, shorten

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection
    from rdflib import Graph
    from rdflib.term import Node

SHAPES = Path(__file__).parent.parent / "shapes.ttl"


def shape_violations(connection: DuckDBPyConnection) -> list[Violation]:
    from rdflib import RDF, SH, Graph

    shapes = Graph().parse(SHAPES)
    found: set[Violation] = set()
    for shape in shapes.subjects(RDF.type, SH.PropertyShape):
        found.update(_validate(connection, shapes.cbd(shape), shape))
    return sorted(found)


def _validate(connection: DuckDBPyConnection, shapes: Graph, shape: Node) -> Iterator[Violation]:
    from pyshacl import validate
    from rdflib import SH, Graph, URIRef

    groups = {}
    statements = []
    for number, (nodes, pairs) in enumerate(_groups(connection, shapes, shape)):
        sample = URIRef(f"urn:sample:{number}")
        groups[sample.n3()] = nodes
        statements += [f"{sample.n3()} {pair} .\n" for pair in pairs]
        shapes.add((shape, SH.targetNode, sample))
    if not groups:
        return
    _, report, _ = validate(Graph().parse(data="".join(statements), format="nt"), shacl_graph=shapes)
    for result, focus in report.subject_objects(SH.focusNode):
        message, value = report.value(result, SH.resultMessage), report.value(result, SH.value)
        detail = "" if value is None else f" (found {' '.join(shorten(value.n3()).split())})"
        for node in groups[focus.n3()]:
            yield Violation(node, f"{message}{detail}")


def _groups(connection: DuckDBPyConnection, shapes: Graph, shape: Node) -> list[tuple[list[str], list[str]]]:
    """The shape's targets in groups that it cannot tell apart, each with one member's `predicate object`s."""
    from rdflib import RDF, SH

    def terms(predicate: Node) -> list[str]:
        return [term.n3() for term in shapes.objects(shape, predicate)]

    alternatives = [
        item.n3() for path in shapes.objects(None, SH.alternativePath) for item in shapes.items(path)
    ]
    blind_to_values = {
        RDF.type,
        SH.targetClass,
        SH.targetSubjectsOf,
        SH.path,
        SH.message,
        SH.minCount,
        SH.maxCount,
    }
    signature = "len(pairs)" if blind_to_values.issuperset(shapes.predicates(shape)) else "pairs"
    return connection.execute(
        f"""WITH targets AS (
            SELECT s FROM triples WHERE p = $type AND o IN (SELECT unnest($classes::VARCHAR[]))
            UNION SELECT s FROM triples WHERE p IN (SELECT unnest($properties::VARCHAR[]))
        ), described AS (
            SELECT s, list_sort(list(p || ' ' || o)) AS pairs
            FROM triples WHERE p IN (SELECT unnest($path::VARCHAR[])) GROUP BY s
        )
        SELECT list(s), coalesce(any_value(pairs), [])
        FROM targets LEFT JOIN described USING (s) GROUP BY {signature}""",
        {
            "type": TYPE,
            "classes": terms(SH.targetClass),
            "properties": terms(SH.targetSubjectsOf),
            "path": alternatives or terms(SH.path),
        },
    ).fetchall()
