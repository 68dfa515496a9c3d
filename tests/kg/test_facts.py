"""What reaches the graph from fields and texts, and its evidence."""

import json

from ontology.schema import SG

ASSERTED_LINKS = """
    VALUES ?p { sg:hasFacility sg:lacksFacility sg:isLocated sg:isNear sg:hasProximity sg:stars sg:price }
"""


def test_fields_reach_the_graph_through_the_vocabulary(graph, column):
    entries = [
        "Pool table",
        "Laundromat nearby",
        "Breakfast (surcharge)",
        "Free WiFi",
        "Telescope",
        "No pets",
    ]
    graph.add(
        {"name": "Sol", "facility": entries, "nearby": ["Wat Arun (2 km)"], "city": "Bangkok", "stars": 4}
    )
    facility = "?h sg:hasFacility ?f . ?f rdfs:label ?x"
    assert column(graph, facility) == ["Billiards", "Breakfast", "Telescope", "Wi-Fi"]
    assert column(graph, facility + " ; sg:isFree true ; a sg:InternetAccess") == ["Wi-Fi"]
    assert column(graph, facility + " ; sg:isFree false") == ["Breakfast"]
    assert column(graph, "?h sg:lacksFacility ?x") == [SG + "PetsAllowed"]
    assert column(graph, "?h sg:hasProximity [ sg:toPlace/rdfs:label 'Wat Arun' ; sg:metres ?x ]") == [2000]
    assert column(graph, "?h sg:stars 4.0 ; sg:isLocated/rdfs:label ?x") == ["Bangkok", "Thailand"]


def test_a_hotel_whose_text_names_only_a_district_is_in_the_country(sample, column):
    assert "Paper Lantern Hostel" in column(sample, "?h rdfs:label ?x ; sg:isLocated/rdfs:label 'Thailand'")


def test_a_guide_page_gives_each_hotel_its_own_facts(sample, column):
    in_lisbon = "?h a sg:Accommodation ; rdfs:label ?x ; sg:isLocated/rdfs:label 'Lisbon'"
    assert column(sample, in_lisbon) == ["Casa Andorinha", "Hotel Miradouro Azul"]
    assert column(sample, in_lisbon + " ; sg:hasFacility/a sg:Garden") == ["Casa Andorinha"]
    assert column(sample, in_lisbon + " ; sg:hasFacility/a sg:FitnessCentre") == ["Hotel Miradouro Azul"]


def test_every_asserted_link_has_evidence(sample):
    asserted = sample.to_rdflib(asserted_only=True, evidence=True)
    links = asserted.query(
        f"""SELECT ?s ?e {{ {ASSERTED_LINKS} ?s ?p ?o
        OPTIONAL {{ ?e rdf:subject ?s ; rdf:predicate ?p ; rdf:object ?o ; sg:status sg:Asserted }} }}"""
    )
    assert len(links) > 80
    assert all(evidence for _, evidence in links)


def test_a_quote_is_a_slice_of_its_text(sample, sample_file):
    records = {
        row["id"]: row for row in map(json.loads, sample_file.read_text(encoding="utf-8").splitlines())
    }
    rows = sample.query(
        """SELECT * { GRAPH sg:evidence {
            ?e prov:wasDerivedFrom ?r ; sg:field ?field ; sg:quote ?quote ; sg:start ?start ; sg:end ?end ;
                sg:mention ?mention OPTIONAL { ?e sg:item ?item } } ?r dcterms:identifier ?id }"""
    )
    assert {row["field"] for row in rows} >= {"description", "review", "address"}
    for row in rows:
        value = records[row["id"]][row["field"]]
        text = value if row["item"] is None else value[row["item"]]
        assert text[row["start"] : row["end"]] == row["quote"]
        assert row["mention"] in row["quote"]


def test_a_field_outranks_a_description_which_outranks_a_review(graph, column):
    graph.add(
        {
            "name": "Sol",
            "facility": ["Outdoor pool"],
            "description": "Sol has no pool and no lift.",
            "review": ["The lift was very slow."],
        }
    )
    assert column(graph, "?h sg:hasFacility/rdfs:label ?x") == ["Outdoor pool"]
    assert column(graph, "?h sg:lacksFacility ?x") == [SG + "Elevator"]
    overruled = "GRAPH sg:evidence { ?e sg:status sg:Overruled ; sg:mention ?x }"
    assert column(graph, overruled) == ["lift", "pool"]


def test_equal_sources_that_disagree_leave_the_matter_unknown(graph, column):
    graph.add({"name": "Sol", "facility": ["Sauna", "No sauna", "Laundry service", "No dry cleaning"]})
    assert column(graph, "?h sg:lacksFacility ?x") == [SG + "DryCleaning"]
    assert not graph.query("ASK { ?h sg:hasFacility/a sg:Sauna }")
    assert graph.query("ASK { ?h sg:hasFacility/a sg:Laundry }")


def test_a_facility_is_one_node_however_often_it_is_stated(graph, column):
    graph.add({"name": "Sol", "facility": ["WiFi", "Free Wi-Fi"], "review": ["The wifi was fast."]})
    assert column(graph, "?h sg:hasFacility [ a sg:InternetAccess ; sg:isFree ?x ]") == [True]
    assert len(column(graph, "?h sg:hasFacility ?x")) == 1


def test_a_text_cannot_move_a_hotel_out_of_its_city(graph, column):
    graph.add({"name": "Sol", "city": "Chicago", "country": "US", "description": "Sol is located in Denver."})
    assert "Denver" not in column(graph, "?h a sg:Accommodation ; sg:isLocated/rdfs:label ?x")


def test_one_hotel_from_two_suppliers_keeps_names_records_and_aliases(graph, sample, sample_file, column):
    sol = "?h sg:fromRecord/dcterms:identifier 'sol' ; "
    assert column(sample, sol + "sg:fromRecord/dcterms:identifier ?x") == ["sol", "sol-2"]
    assert column(sample, sol + "rdfs:label|skos:altLabel ?x") == [
        "Hotel Sol Riverside",
        "Sol Riverside Hotel",
    ]
    for line in sample_file.read_text(encoding="utf-8").splitlines()[:2]:
        graph.add(json.loads(line), source=sample_file.name, replace=True)
        (alone,) = column(graph, "?x a sg:Accommodation")
        assert alone in column(sample, sol + "sg:alias ?x")


def test_a_destination_is_a_place_and_not_a_hotel(graph, column):
    graph.add(
        {"name": "Wat Arun", "kind": "place", "city": "Bangkok", "description": "A temple by the river."}
    )
    assert column(graph, "?x a sg:Accommodation") == []
    assert column(graph, "?p a sg:Place ; sg:fromRecord ?r ; rdfs:label ?x") == ["Wat Arun"]
    assert column(graph, "?p sg:fromRecord ?r ; sg:isLocated/rdfs:label ?x") == ["Bangkok", "Thailand"]


def test_blank_textless_and_foreign_records_are_counted(graph, column):
    french = "L'hôtel n'a pas de piscine, mais il y a un spa et un bar dans le quartier."
    summary = graph.add(
        [{}, {"name": "Sol"}, {"name": "Lune", "description": french}, {"name": " ", "text": ""}]
    )
    assert (summary.added, summary.blank, summary.without_text, summary.not_english) == (2, 2, 1, 1)
    assert column(graph, "?h sg:hasFacility ?x") == []


def test_an_extension_adds_classes_words_and_rules(graph, tmp_path, column):
    extension = tmp_path / "stars.ttl"
    extension.write_text(
        """@prefix my: <https://example.org/> .
        my:Telescope a owl:Class ; rdfs:subClassOf sg:Facility ; rdfs:label "Telescope"@en .
        [ a owl:Restriction ; owl:onProperty sg:hasFacility ; owl:someValuesFrom my:Telescope ]
            rdfs:subClassOf my:Stargazing .
        my:Stargazing owl:hasKey ( sg:address ) ."""
    )
    stargazing = "?h a <https://example.org/Stargazing> ; rdfs:label ?x"
    graph.add({"name": "Sol", "facility": ["Telescope"]})
    summary = graph.add(ontology=[extension])
    assert column(graph, stargazing) == ["Sol"]
    assert any("hasKey" in warning for warning in summary.warnings)
    extension.unlink()
    graph.add({"name": "Luna", "facility": ["Telescopes"]})
    assert column(graph, stargazing) == ["Luna", "Sol"]
    graph.rebuild(without_ontology=["stars.ttl"])
    assert column(graph, stargazing) == []


def test_a_record_takes_its_name_from_its_text_where_that_is_better(graph, column):
    graph.add(
        {"description": "Formerly the Hotel Luna, Hotel Sol is in Lisbon and has a sauna."},
        {"name": "casa azul", "description": "Casa Azul Hotel has a garden."},
    )
    assert column(graph, "?h a sg:Accommodation ; rdfs:label ?x") == ["Casa Azul Hotel", "Hotel Sol"]


def test_a_review_attaches_to_its_hotel_but_its_stars_do_not(graph, column):
    sol = {"name": "Hotel Sol", "city": "Lisbon"}
    graph.add(sol | {"stars": 4}, sol | {"kind": "review", "stars": 1, "text": "The sauna was cold."})
    assert column(graph, "?h sg:hasFacility/a sg:Sauna ; sg:stars ?x") == [4]
