"""Random OWL 2 RL schemas and data, against owlrl."""

import owlrl
import rdflib
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ontology.checks import inconsistencies
from ontology.reasoning import prove
from ontology.reasoning.literals import contains
from ontology.reasoning.rules import bind, is_helper, is_variable
from ontology.reasoning.terms import SUBCLASS, SUBPROPERTY, TYPE
from ontology.schema import Schema

EX = "<http://example.org/"
CLASSES, PROPERTIES, THINGS = (":A", ":B", ":C", ":D", ":E"), (":p", ":q", ":r"), (":a", ":b", ":c", ":d")
classes, properties, things = map(st.sampled_from, (CLASSES, PROPERTIES, THINGS))
seeded = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))


def text(template, *parts):
    return st.tuples(*parts).map(lambda values: template.format(*values))


def several(items, most=3):
    return st.lists(items, min_size=2, max_size=most, unique=True).map(" ".join)


has_value = text("[ owl:onProperty {} ; owl:hasValue {} ]", properties, things)
narrow = st.recursive(
    classes | has_value | text("[ owl:oneOf ({}) ]", several(things)),
    lambda inner: (
        text("[ owl:intersectionOf ({}) ]", several(inner))
        | text("[ owl:unionOf ({}) ]", several(inner))
        | text("[ owl:onProperty {} ; owl:someValuesFrom {} ]", properties, inner | st.just("owl:Thing"))
    ),
    max_leaves=4,
)
broad = st.recursive(
    classes | has_value,
    lambda inner: (
        text("[ owl:intersectionOf ({}) ]", several(inner))
        | text("[ owl:onProperty {} ; owl:allValuesFrom {} ]", properties, inner)
    ),
    max_leaves=3,
)
hierarchy_axioms = st.one_of(
    text("{} {} {} .", classes, st.sampled_from(["rdfs:subClassOf", "owl:equivalentClass"]), classes),
    text(
        "{} {} {} .",
        properties,
        st.sampled_from(["rdfs:subPropertyOf", "owl:equivalentProperty"]),
        properties,
    ),
)
axioms = st.one_of(
    hierarchy_axioms,
    text("{} rdfs:subClassOf {} .", narrow, broad),
    text("{} rdfs:subClassOf {} .", narrow, classes),
    text("{} rdfs:subClassOf {} .", classes, broad),
    text("{} owl:equivalentClass [ owl:intersectionOf ({}) ] .", classes, several(classes | has_value)),
    text("{} {} {} .", properties, st.sampled_from(["rdfs:domain", "rdfs:range"]), broad),
    text("{} owl:inverseOf {} .", properties, properties),
    text("{} a {} .", properties, st.sampled_from(["owl:TransitiveProperty", "owl:SymmetricProperty"])),
    text(
        "{} owl:propertyChainAxiom ({}) .",
        properties,
        st.lists(properties, min_size=2, max_size=3).map(" ".join),
    ),
)
prohibitions = st.one_of(
    text("{} owl:disjointWith {} .", narrow, narrow),
    text("[] a owl:AllDisjointClasses ; owl:members ({}) .", several(classes)),
    text("{} rdfs:subClassOf [ owl:complementOf {} ] .", classes, narrow),
    text("{} owl:propertyDisjointWith {} .", properties, properties),
    text("{} a {} .", properties, st.sampled_from(["owl:AsymmetricProperty", "owl:IrreflexiveProperty"])),
    text("{} rdfs:subClassOf [ owl:onProperty {} ; owl:maxCardinality 0 ] .", classes, properties),
)
facts = text("{} a {} .", things, classes) | text("{} {} {} .", things, properties, things)


def document(statements, fewest, most):
    return st.lists(statements, min_size=fewest, max_size=most).map("\n".join)


def owlrl_closure(triples):
    """The triples about our own terms that owlrl adds, and whether it found a contradiction."""
    graph = rdflib.Graph().parse(data="".join(f"{s} {p} {o} .\n" for s, p, o in triples), format="nt")
    reasoner = owlrl.OWLRL_Semantics(graph, axioms=False, daxioms=False)
    reasoner.closure()
    closed = {(s.n3(), p.n3(), o.n3()) for s, p, o in graph}
    ours = {(s, p, o) for s, p, o in closed if s.startswith(EX) and o.startswith(EX)}
    return ours - triples, bool(reasoner.error_messages)


def about_instances(triples):
    return {triple for triple in triples if triple[1] == TYPE or triple[1].startswith(EX)}


@settings(seeded, max_examples=40)
@given(document(axioms, 3, 7), document(facts, 4, 10))
def test_instances_get_what_owlrl_gives_them(reason, schema, data):
    graph = reason(schema, data)
    expected, _ = owlrl_closure(graph.asserted)
    assert graph.rules.unsupported == ()
    assert about_instances(graph.inferred) == about_instances(expected)
    assert graph.inferred <= expected


@settings(seeded, max_examples=15)
@given(document(hierarchy_axioms, 3, 8))
def test_hierarchies_close_as_in_owlrl(reason, schema):
    graph = reason(schema)
    expected, _ = owlrl_closure(graph.asserted)
    assert graph.inferred == {(s, p, o) for s, p, o in expected if p in (SUBCLASS, SUBPROPERTY) and s != o}


@settings(seeded, max_examples=25)
@given(document(axioms, 1, 3), prohibitions, document(facts, 4, 10))
def test_contradictions_are_those_that_owlrl_finds(reason, schema, prohibition, data):
    graph = reason(schema + prohibition, data)
    assert bool(inconsistencies(graph.connection, graph.rules)) == owlrl_closure(graph.asserted)[1]


@settings(seeded, max_examples=20)
@given(document(axioms, 3, 7), document(facts, 4, 8))
def test_every_inferred_triple_has_a_valid_proof(reason, schema, data):
    graph = reason(schema, data)
    for triple in sorted(graph.inferred):
        proof = prove(graph.connection, graph.rules, triple)
        assert proof.triple == triple
        check_steps(proof, graph, above=set())


def test_proofs_in_the_shipped_ontology_are_valid(reason):
    graph = reason(
        Schema.load().triples,
        """:h a sg:Hotel ; sg:isLocated :district ; sg:hasFacility :f ; sg:hasProximity :p .
        :district sg:isLocated :city . :f a sg:Playground .
        :p sg:toPlace :airport ; sg:metres 5000 . :airport a sg:Airport .""",
    )
    assert graph.triples(":h a sg:AirportAccommodation, sg:FamilyFriendlyAccommodation .") <= graph.inferred
    for triple in about_instances(graph.inferred):
        check_steps(prove(graph.connection, graph.rules, triple), graph, above=set())


def check_steps(proof, graph, above):
    assert proof.triple not in above
    if proof.axiom is None:
        assert proof.triple in graph.asserted
        assert proof.premises == ()
        return
    assert proof.triple in graph.inferred
    rules = [rule for rule in graph.rules.rules if rule.axiom == proof.axiom or is_helper(rule.head[2])]
    known = {premise.triple for premise in proof.premises}
    tests = graph.rules.value_tests
    known |= {(o, TYPE, test.helper) for _, _, o in known for test in tests if contains(test.data_range, o)}
    assert proof.triple in naive_closure(rules, known)
    for premise in proof.premises:
        check_steps(premise, graph, above | {proof.triple})


def naive_closure(rules, known):
    def solutions(body, bindings):
        if not body:
            yield bindings
            return
        for triple in known:
            guess = {term: value for term, value in zip(body[0], triple, strict=True) if is_variable(term)}
            if bind(body[0], guess | bindings) == triple:
                yield from solutions(body[1:], guess | bindings)

    while new := {bind(rule.head, found) for rule in rules for found in solutions(rule.body, {})} - known:
        known = known | new
    return known
