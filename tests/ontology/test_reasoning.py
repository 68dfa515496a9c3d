import pytest

from ontology.reasoning import materialise


def limited(facets, datatype="xsd:decimal"):
    return f"""[ owl:onProperty :size ; owl:someValuesFrom
        [ a rdfs:Datatype ; owl:onDatatype {datatype} ; owl:withRestrictions ( {facets} ) ] ]"""


SIZES = """:a :size 1 . :b :size "2"^^xsd:decimal . :c :size 2.5 . :d :size "+03"^^xsd:int .
    :e :size "2" . :f :size 2e0 . :g :size "two"^^xsd:integer . :h :size :two ."""


@pytest.mark.parametrize(
    ("condition", "members"),
    [
        (limited("[ xsd:minInclusive 2 ]"), "bcd"),
        (limited("[ xsd:minExclusive 2 ]"), "cd"),
        (limited("[ xsd:maxInclusive 2.5 ]"), "abc"),
        (limited("[ xsd:minExclusive 1 ] [ xsd:maxExclusive 3 ]"), "bc"),
        (limited("[ xsd:minInclusive 2 ]", "xsd:integer"), "bd"),
        (limited("[ xsd:minInclusive 2e0 ]", "xsd:double"), "f"),
        ("[ owl:onProperty :size ; owl:hasValue 2 ]", "b"),
        ("[ owl:onProperty :size ; owl:someValuesFrom [ owl:oneOf ( 1.0 3 ) ] ]", "ad"),
        ("[ owl:onProperty :size ; owl:someValuesFrom xsd:string ]", "e"),
        ("[ owl:onProperty :size ; owl:minCardinality 1 ]", "abcdefgh"),
    ],
)
def test_literals_are_compared_by_value(reason, condition, members):
    graph = reason(f"{condition} rdfs:subClassOf :Fit .", SIZES)
    assert graph.inferred == graph.triples("".join(f":{name} a :Fit ." for name in members))


def test_a_named_datatype_applies_to_inferred_values(reason):
    graph = reason(
        """:Small a rdfs:Datatype ; owl:equivalentClass
            [ owl:onDatatype xsd:integer ; owl:withRestrictions ( [ xsd:maxInclusive 9 ] ) ] .
        [ owl:onProperty :size ; owl:someValuesFrom :Small ] rdfs:subClassOf :Fit .
        :size owl:propertyChainAxiom ( :part :width ) .""",
        ":a :part :b . :b :width 9 .",
    )
    assert graph.inferred == graph.triples(":a :size 9 ; a :Fit .")


def test_a_stated_value_is_not_repeated_in_another_datatype(reason):
    graph = reason(
        """:stars rdfs:range xsd:decimal .
        :Top owl:equivalentClass [ owl:onProperty :stars ; owl:hasValue 5 ] .""",
        ':a :stars "5"^^xsd:decimal . :b a :Top .',
    )
    assert graph.inferred == graph.triples(':a a :Top . :b :stars "5"^^xsd:decimal .')


def test_literals_never_become_subjects(reason):
    graph = reason(":p a owl:SymmetricProperty ; rdfs:range :C ; rdfs:domain owl:Thing .", ':a :p "text" .')
    assert graph.inferred == set()


def test_instances_in_the_schema_take_part(reason):
    graph = reason(
        """:a a [ owl:onProperty :p ; owl:allValuesFrom :B ] ; :p :b .
        :C owl:unionOf ( :B [ owl:oneOf ( :c ) ] ) ."""
    )
    assert graph.inferred == graph.triples(":b a :B, :C . :c a :C . :B rdfs:subClassOf :C .")


def test_anonymous_inverses(reason):
    graph = reason(
        """[ owl:onProperty [ owl:inverseOf :in ] ; owl:someValuesFrom :Hotel ] rdfs:subClassOf :Resort .
        :beside owl:propertyChainAxiom ( :in [ owl:inverseOf :in ] ) .""",
        ":a a :Hotel ; :in :town .",
    )
    assert graph.inferred == graph.triples(":town a :Resort . :a :beside :a .")


def test_a_long_chain_is_closed_and_can_be_closed_again(reason):
    graph = reason(":in a owl:TransitiveProperty .", "".join(f":n{n} :in :n{n + 1} ." for n in range(40)))
    assert len(graph.inferred) == 40 * 39 // 2
    graph.connection.execute("DELETE FROM asserted WHERE s LIKE '%/n%' AND s NOT SIMILAR TO '.*/n[01]>'")
    materialise(graph.connection, graph.rules)
    assert set(graph.connection.sql("FROM inferred").fetchall()) == graph.triples(":n0 :in :n2 .")


@pytest.mark.parametrize(
    ("axiom", "named"),
    [
        (":a owl:sameAs :b .", "owl:sameAs"),
        (":a owl:differentFrom :b .", "owl:differentFrom"),
        (":A owl:hasKey ( :p ) .", "owl:hasKey (<http://example.org/p>)"),
        (":o owl:imports :other .", "owl:imports"),
        (":p a owl:InverseFunctionalProperty .", "owl:InverseFunctionalProperty"),
        (":p a owl:ReflexiveProperty .", "owl:ReflexiveProperty"),
        (":p a owl:ObjectProperty, owl:FunctionalProperty .", "owl:sameAs"),
        (":p rdfs:subPropertyOf rdf:type .", "rdf:type used as"),
        ("[] a owl:NegativePropertyAssertion ; owl:sourceIndividual :a .", "owl:sourceIndividual"),
        ("[] a <http://www.w3.org/2003/11/swrl#Imp> .", "swrl:Imp"),
        (":A rdfs:subClassOf [ owl:onProperty :p ; owl:someValuesFrom :B ] .", " some "),
        (":A rdfs:subClassOf [ owl:unionOf ( :B :C ) ] .", " or "),
        (":A rdfs:subClassOf [ owl:onProperty :p ; owl:maxCardinality 2 ] .", " max 2 "),
        (":A rdfs:subClassOf [ owl:onProperty :p ; owl:hasSelf true ] .", "owl:hasSelf"),
        ("[ owl:onProperty :p ; owl:allValuesFrom :B ] rdfs:subClassOf :A .", " only "),
        ("[ owl:onProperty :p ; owl:minCardinality 2 ] rdfs:subClassOf :A .", " min 2 "),
        ("[ owl:complementOf :B ] rdfs:subClassOf :A .", "(not "),
        ("owl:Thing rdfs:subClassOf :A .", "owl:Thing"),
        (limited('[ xsd:pattern "a*" ]', "xsd:string") + " rdfs:subClassOf :A .", "xsd:pattern"),
        (":A rdfs:subClassOf _:x . _:x owl:complementOf _:x .", "contains itself"),
        (":A owl:unionOf _:x . _:x rdf:first :B ; rdf:rest _:x .", "never ends"),
        (":A owl:intersectionOf :B .", "rdf:first"),
        (':A rdfs:subClassOf "B" .', "a literal"),
        (":A owl:subClassOf :B .", "owl:subClassOf"),
        (":A rdfs:subclassOf :B .", "rdfs:subclassOf"),
    ],
)
def test_what_is_not_supported_is_reported(reason, axiom, named):
    (report,) = reason(axiom).rules.unsupported
    assert named in report


def test_the_supported_part_of_an_axiom_still_applies(reason):
    graph = reason(
        """:A owl:equivalentClass
            [ owl:intersectionOf ( [ owl:onProperty :p ; owl:someValuesFrom :C ] :B ) ] .""",
        ":a a :A . :b a :B ; :p :c . :c a :C .",
    )
    assert len(graph.rules.unsupported) == 1
    assert graph.inferred == graph.triples(":a a :B . :b a :A . :A rdfs:subClassOf :B .")
