"""Between the names that people type and read, and N-Triples terms."""

import re
from collections.abc import Mapping

from pyoxigraph import NamedNode

from kg.facts import terms
from kg.snapshot import Snapshot
from ontology.errors import StaygraphError
from ontology.schema import SG
from ontology.vocabulary import Vocabulary
from queries.names import Finder
from queries.terms import shorten as shorten_iri


class UnknownNameError(StaygraphError):
    pass


def shorten(text: str, prefixes: Mapping[str, str]) -> str:
    """Writes the terms in a text as a query would: IRIs with prefixes, numbers bare."""
    text = re.sub(r'"([\d.-]+|true|false)"\^\^<[^>]*>', r"\1", text)
    return re.sub(r"<(\w+:[^<>\s]*)>", lambda iri: shorten_iri(iri[1], prefixes), text)


def candidates(name: str, snapshot: Snapshot) -> list[str]:
    """The terms that a name can stand for: an IRI, a prefixed name, a label, a record id or a literal."""
    finder = Finder(snapshot.store, snapshot.settings.prefixes)
    if node := finder.iri(name):
        merged = snapshot.store.quads_for_pattern(None, NamedNode(terms.ALIAS[1:-1]), node)
        return [*(str(quad.subject) for quad in merged), str(node), terms.text(name)]
    with snapshot.generation.tables() as db:
        found = db.execute(
            f"""SELECT s FROM triples
            WHERE p IN ('{terms.LABEL}', '{terms.OTHER_NAME}') AND lower(o) = lower($1)
            UNION SELECT s FROM triples WHERE p = '{terms.FROM_RECORD}' AND o IN (
                SELECT s FROM triples WHERE p = '{terms.term("dcterms:identifier")}' AND o = $1
            )""",
            [terms.text(name)],
        ).fetchall()
    nodes = [node for (node,) in found]
    if name == "a":
        nodes.append(terms.TYPE)
    if name.isalnum():
        nodes.append(f"<{SG}{name}>")
    if cls := Vocabulary(snapshot.schema).exact_facility_class(name):
        nodes.append(f"<{cls}>")
    if re.fullmatch(r"-?[0-9]{1,15}(\.[0-9]+)?", name):
        nodes += [terms.decimal(float(name)), f'"{name}"^^{terms.term("xsd:integer")}']
    if name in ("true", "false"):
        nodes.append(terms.boolean(name == "true"))
    return [*nodes, terms.text(name)]


def find_triples(
    snapshot: Snapshot, subject: str, predicate: str, value: str, table: str = "triples"
) -> list[tuple[str, str, str]]:
    """The triples that three names stand for. A facility's class or label stands for its nodes."""
    subjects, predicates, values = (candidates(name, snapshot) for name in (subject, predicate, value))
    with snapshot.generation.tables() as db:
        found: list[tuple[str, str, str]] = db.execute(
            f"""SELECT DISTINCT s, p, o FROM {table} WHERE s IN $subjects AND p IN $predicates AND (
                o IN $values
                OR p = $has AND o IN (SELECT s FROM triples WHERE p IN $describing AND o IN $values)
            ) ORDER BY ALL""",
            {
                "subjects": subjects,
                "predicates": predicates,
                "values": values,
                "has": terms.HAS_FACILITY,
                "describing": [terms.TYPE, terms.LABEL],
            },
        ).fetchall()
    return found
