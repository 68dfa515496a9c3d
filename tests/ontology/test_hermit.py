import random
import shutil
import sys
from collections import Counter

import pytest

from ontology.checks import inconsistencies
from ontology.checks.hermit import HermitError, run_hermit
from ontology.errors import MissingExtraError
from ontology.reasoning.terms import SUBCLASS, TYPE, is_blank
from ontology.schema import SG, Schema

pytest.importorskip("owlready2")
needs_java = pytest.mark.skipif(shutil.which("java") is None, reason="HermiT needs Java")

HOTELS = 16
EXTENSION = """sg:MidRange a owl:Class ; owl:equivalentClass [ a owl:Class ; owl:intersectionOf ( sg:Hotel
    [ a owl:Restriction ; owl:onProperty sg:stars ; owl:someValuesFrom [ a rdfs:Datatype ;
        owl:onDatatype xsd:decimal ;
        owl:withRestrictions ( [ xsd:minExclusive 2 ] [ xsd:maxInclusive 4 ] ) ] ]
) ] ."""


def sample_hotels(schema):
    """Hotels with the facilities and places that defined classes mention, at the limits of distance."""
    pick = random.Random(7)
    in_expressions = [triple.object for triple in schema.triples if str(triple.subject).startswith("_:")]
    mentioned = {term.value for term in in_expressions} - {SG + "Facility", SG + "Place"}
    facilities, places = (sorted(mentioned & schema.descendants(SG + kind)) for kind in ("Facility", "Place"))
    limits = sorted({int(term.value) for term in in_expressions if term.value.isdecimal()})
    for hotel in (f":h{number}" for number in range(HOTELS)):
        yield f'{hotel} a sg:Hotel ; sg:stars "{pick.choice([2, 2.5, 4, 4.5, 5])}"^^xsd:decimal .'
        for number, kind in enumerate(pick.sample(facilities, 6)):
            finer = pick.choice(sorted(schema.descendants(kind)))
            yield f"{hotel} sg:hasFacility {hotel}f{number} . {hotel}f{number} a <{finer}> ."
        for node in (f"{hotel}p{number}" for number in range(3)):
            measure = pick.choice(["sg:metres", "sg:minutes"])
            yield f"""{hotel} sg:hasProximity {node} . {node}place a <{pick.choice(places)}> .
                {node} sg:toPlace {node}place ; {measure} {pick.choice(limits) + pick.randrange(2)} ;
                    sg:travelMode {pick.choice(["sg:Walking", "sg:Driving"])} ."""


@needs_java
def test_types_are_those_that_hermit_finds(reason):
    schema = Schema.load([EXTENSION])
    graph = reason(schema.triples, "\n".join(sample_hotels(schema)))
    verdict = run_hermit(graph.asserted)

    def of_samples(pairs):
        return {(s, o) for s, o in pairs if s.startswith("<http://example.org/") and SG in o}

    ours = of_samples((s, o) for s, p, o in graph.asserted | graph.inferred if p == TYPE)
    assert (verdict.consistent, verdict.unsatisfiable) == (True, ())
    assert ours == of_samples((node, kind) for node, kinds in verdict.types.items() for kind in kinds)
    defined = {o for s, p, o in graph.asserted if is_blank(s) and p == SUBCLASS} | {f"<{SG}MidRange>"}
    members = Counter(kind for _, kind in ours)
    assert all(0 < members[kind] < HOTELS for kind in defined), "the sample must test each class both ways"


@needs_java
def test_unsatisfiable_classes_and_inconsistency(reason):
    schema = """sg:A a owl:Class . sg:B a owl:Class ; owl:disjointWith sg:A .
        sg:C a owl:Class ; rdfs:subClassOf sg:A, sg:B ."""
    assert run_hermit(reason(schema).asserted).unsatisfiable == (f"<{SG}C>",)
    graph = reason(schema, ":a a sg:C .")
    assert not run_hermit(graph.asserted).consistent
    assert inconsistencies(graph.connection, graph.rules)


@needs_java
def test_a_schema_outside_owl_dl_is_a_one_line_error(reason):
    graph = reason(":p a owl:ObjectProperty, owl:TransitiveProperty, owl:IrreflexiveProperty .")
    with pytest.raises(HermitError, match=r"\A.*Non-simple property.*\Z"):
        run_hermit(graph.asserted)


def test_missing_java(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(HermitError, match="install a Java"):
        run_hermit([])


def test_missing_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "owlready2", None)
    with pytest.raises(MissingExtraError, match=r"\[owl\]"):
        run_hermit([])
