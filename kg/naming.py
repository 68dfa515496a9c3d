"""Between the names that people type and read, and N-Triples terms."""

import re
from collections.abc import Mapping

from pyoxigraph import Literal, NamedNode

from kg.facts import terms
from kg.snapshot import Snapshot
from ontology.errors import StaygraphError
from ontology.schema import SG
from ontology.vocabulary import Vocabulary


class UnknownNameError(StaygraphError):
    pass


def shorten(text: str, prefixes: Mapping[str, str]) -> str:
    """Writes the IRIs of a term, or of a message, with prefixes."""
    short = {iri: prefix for prefix, iri in prefixes.items()}
    pattern = "|".join(map(re.escape, short))
    text = re.sub(r'"([\d.-]+|true|false)"\^\^<[^>]*>', r"\1", text)
    return re.sub(f"<({pattern})([\\w-]*)>", lambda iri: f"{short[iri[1]]}:{iri[2]}", text)


def candidates(name: str, snapshot: Snapshot) -> list[str]:
    """The terms that a name can stand for: an IRI, a prefixed name, a label, a record id or a literal."""
    prefix, colon, local = name.partition(":")
    prefixes = snapshot.settings.prefixes
    if colon and prefix in prefixes and " " not in local:
        return _with_aliases(prefixes[prefix] + local, snapshot)
    if re.fullmatch(r"<\S+>|\w+://\S+|urn:\S+", name):
        return _with_aliases(name.strip("<>"), snapshot)
    found = snapshot.store.query(
        """SELECT DISTINCT ?node {
            { ?node rdfs:label ?name } UNION { ?node skos:altLabel ?name }
            UNION { ?record dcterms:identifier ?name . ?node sg:fromRecord ?record }
            FILTER (LCASE(STR(?name)) = LCASE(%s) && NOT EXISTS { ?node a sg:Facility })
        } ORDER BY ?node"""  # noqa: UP031 (SPARQL is full of braces)
        % Literal(name),
        prefixes=dict(prefixes),
    )
    nodes = [str(row[0]) for row in found]  # type: ignore[union-attr]
    if name == "a":
        nodes.append(terms.TYPE)
    if name.isalnum():
        nodes.append(f"<{SG}{name}>")
    if cls := Vocabulary(snapshot.schema).exact_facility_class(name):
        nodes.append(f"<{cls}>")
    if re.fullmatch(r"-?\d+(\.\d+)?", name):
        nodes += [terms.decimal(float(name)), terms.integer(round(float(name)))]
    if name in ("true", "false"):
        nodes.append(terms.boolean(name == "true"))
    return list(dict.fromkeys([*nodes, terms.text(name)]))


def _with_aliases(iri: str, snapshot: Snapshot) -> list[str]:
    try:
        node = NamedNode(iri)
    except ValueError as error:
        raise UnknownNameError(f"{iri!r} is no IRI: {error}") from None
    merged = snapshot.store.quads_for_pattern(None, NamedNode(terms.ALIAS[1:-1]), node)
    return [str(quad.subject) for quad in merged] or [str(node)]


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
