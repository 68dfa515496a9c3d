from ontology.reasoning import Proof


def leaves(proof):
    return {proof.triple} if proof.axiom is None else set().union(*map(leaves, proof.premises))


def test_asserted_and_absent_triples(reason):
    graph = reason("sg:A rdfs:subClassOf sg:B .", ":a a sg:A .")
    (stated,) = graph.triples(":a a sg:A .")
    assert graph.prove(":a a sg:A .") == Proof(stated, None, ())
    assert graph.prove(":a a sg:C .") is None
    proof = graph.prove(":a a sg:B .")
    assert (proof.axiom, proof.premises) == ("sg:A rdfs:subClassOf sg:B", (Proof(stated, None, ()),))


def test_a_defined_class_is_one_step_from_the_facts_that_fit(reason):
    graph = reason(
        """[ owl:intersectionOf ( sg:Hotel [ owl:onProperty sg:near ; owl:someValuesFrom
            [ owl:onProperty sg:metres ; owl:someValuesFrom
                [ owl:onDatatype xsd:integer ; owl:withRestrictions ( [ xsd:maxInclusive 500 ] ) ] ] ] ) ]
        rdfs:subClassOf sg:Handy .""",
        ":a a sg:Hotel ; sg:near :b, :c . :b sg:metres 501 . :c sg:metres 500 .",
    )
    proof = graph.prove(":a a sg:Handy .")
    assert proof.axiom == (
        "(sg:Hotel and (sg:near some (sg:metres some xsd:integer[<= 500]))) rdfs:subClassOf sg:Handy"
    )
    assert {premise.triple for premise in proof.premises} == graph.triples(
        ":a a sg:Hotel ; sg:near :c . :c sg:metres 500 ."
    )


def test_a_cycle_is_not_its_own_reason(reason):
    graph = reason(":A owl:equivalentClass :B . :B owl:equivalentClass :C . :p rdfs:range :C .", ":a :p :b .")
    assert leaves(graph.prove(":b a :A .")) == graph.triples(":a :p :b .")


def test_a_hub_needs_few_queries(reason):
    graph = reason(
        ":contains a owl:TransitiveProperty .",
        "".join(f":land :contains :town{n} . :town{n} :contains :inn{n} ." for n in range(500)),
    )
    queries = []

    class Counting:
        def execute(self, *arguments, connection=graph.connection):
            queries.append(arguments)
            return connection.execute(*arguments)

    graph.connection = Counting()
    proof = graph.prove(":land :contains :inn99 .")
    assert leaves(proof) == graph.triples(":land :contains :town99 . :town99 :contains :inn99 .")
    assert len(queries) < 50
