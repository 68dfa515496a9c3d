"""The full OWL 2 check: HermiT, through owlready2. It suits the schema and samples, not whole graphs."""

import io
import shutil
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import pyoxigraph

from ontology.errors import MissingExtraError, StaygraphError
from ontology.reasoning.terms import NOTHING, TYPE, Triple, expand
from ontology.schema import Schema


class HermitError(StaygraphError):
    """HermiT could not run."""


@dataclass(frozen=True)
class Verdict:
    """Terms are in N-Triples syntax. An inconsistent graph has no classes or types to report."""

    consistent: bool
    unsatisfiable: tuple[str, ...]
    types: Mapping[str, frozenset[str]]


def run_hermit(triples: Iterable[Triple]) -> Verdict:
    """`triples` holds the schema and any data."""
    try:
        import owlready2
    except ImportError as error:
        raise MissingExtraError("Checking with HermiT", "owl") from error
    if shutil.which(owlready2.JAVA_EXE) is None:
        raise HermitError("HermiT needs Java, and there is no java on PATH: install a Java 17 runtime")

    # owlready2 would download what a schema imports.
    document = "".join(f"{s} {p} {o} .\n" for s, p, o in triples if p != expand("owl:imports"))
    world = owlready2.World()
    result = io.BytesIO()
    try:
        ontology = world.get_ontology("urn:staygraph:check#")
        ontology.load(fileobj=io.BytesIO(document.encode()), format="ntriples")
        owlready2.sync_reasoner_hermit(world, debug=0, ignore_unsupported_datatypes=True)
        world.save(result, format="ntriples")
    except owlready2.OwlReadyInconsistentOntologyError:
        return Verdict(consistent=False, unsatisfiable=(), types={})
    except owlready2.OwlReadyJavaError as error:
        cause = " ".join(str(error).splitlines()[1:2])
        raise HermitError(f"HermiT stopped ({cause}): keep the schema within OWL 2 DL") from error
    finally:
        world.close()
    return _verdict(result.getvalue())


def _verdict(document: bytes) -> Verdict:
    quads = pyoxigraph.parse(document, pyoxigraph.RdfFormat.N_TRIPLES, lenient=True)
    classified = Schema(quad.triple for quad in quads)
    types: defaultdict[str, frozenset[str]] = defaultdict(frozenset)
    for triple in classified.triples:
        if str(triple.predicate) == TYPE and isinstance(triple.object, pyoxigraph.NamedNode):
            types[str(triple.subject)] |= {f"<{name}>" for name in classified.ancestors(triple.object.value)}
    empty = {f"<{name}>" for name in classified.descendants(NOTHING[1:-1])} - {NOTHING}
    return Verdict(consistent=True, unsatisfiable=tuple(sorted(empty)), types=dict(types))
