import pytest

import kg


def leaves(explanation):
    return [leaf for premise in explanation.premises for leaf in leaves(premise)] or [explanation]


def test_an_inference_is_traced_to_its_axiom_sentence_and_record(sample):
    (explanation,) = sample.explain("Runway Garden Hotel", "a", "sg:AirportAccommodation")
    assert "<= 5000" in explanation.axiom
    assert all(leaf.evidence for leaf in leaves(explanation))
    quotes = {(e.source, e.record, e.quote[:16]) for leaf in leaves(explanation) for e in leaf.evidence}
    assert ("hotels.jsonl", "runway", "Just 1.5 km from") in quotes


def test_a_facility_is_named_by_its_class_and_a_hotel_by_its_record(sample):
    (explanation,) = sample.explain("palms", "hasFacility", "jacuzzi")
    assert explanation.axiom is None
    assert [evidence.mention for evidence in explanation.evidence] == ["hot tub"]


def test_an_alias_leads_to_the_merged_hotel(sample, column):
    aliases = column(sample, "?h sg:alias ?x")
    assert len(aliases) == 2
    assert len({str(sample.explain(alias, "stars", "4")[0]) for alias in aliases}) == 1


def test_a_fact_that_lost_says_so(graph):
    graph.add({"name": "Sol", "facility": ["Sauna"], "review": ["There is no sauna."]})
    with pytest.raises(kg.StaygraphError, match='overruled: "There is no sauna'):
        graph.explain("Sol", "lacksFacility", "Sauna")
    with pytest.raises(kg.StaygraphError, match="does not say"):
        graph.explain('"} \\ Luna', "hasFacility", "Sauna")
