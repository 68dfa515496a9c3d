import shutil

import pytest

from ontology.schema import SG, Schema

SCHEMA = Schema.load()


def has(*classes):
    return (
        " ; ".join(f"sg:hasFacility :{cls}" for cls in classes)
        + " . "
        + " ".join(f":{cls} a sg:{cls} ." for cls in classes)
    )


def near(kind, name, reach):
    return f"sg:hasProximity :{name} . :{name} sg:toPlace :{kind} ; {reach} . :{kind} a sg:{kind} ."


CASES = {
    "dogs": (has("DogsAllowed"), "PetFriendly"),
    "guide-dogs": (has("AssistanceAnimals"), None),
    "no-pets": ("sg:lacksFacility sg:PetsAllowed .", None),
    "kids-pool": (has("ChildrensPool"), "FamilyFriendly"),
    "cot-and-chair": (has("Cot", "HighChair"), "FamilyFriendly"),
    "baby-bath": (has("BabyEquipment", "Cot"), None),
    "boardroom": (has("WiFi", "Boardroom"), "Business"),
    "desk": (has("WiFi", "Desk"), None),
    "spa": (has("SpaCentre"), "Wellness"),
    "hammam-and-massage": (has("Hammam", "Massage"), "Wellness"),
    "salon": (has("HairSalon", "FitnessCentre", "HotTub"), None),
    "airport-5km": (near("Airport", "a", "sg:metres 5000"), "Airport"),
    "airport-10min": (near("Airport", "b", "sg:minutes 10"), "Airport"),
    "airport-far": (near("Airport", "c", "sg:metres 5001"), None),
    "station": (near("Station", "d", "sg:metres 100"), None),
    "airport-shuttle": (has("AirportShuttle"), None),
    "beach-500m": (near("Beach", "e", "sg:metres 500"), "Beach"),
    "beach-walk": (near("Beach", "f", "sg:minutes 6 ; sg:travelMode sg:Walking"), "Beach"),
    "beach-drive": (near("Beach", "g", "sg:minutes 5 ; sg:travelMode sg:Driving"), None),
    "private-beach": (has("PrivateBeach"), "Beach"),
}
DATA = "\n".join(f":{name} a sg:Hostel ; {facts}" for name, (facts, _) in CASES.items())
DATA += ":museum a sg:Museum ; " + near("Beach", "h", "sg:metres 50")
EXPECTED = {
    (f"<http://example.org/{name}>", f"<{SG}{kind}Accommodation>")
    for name, (_, kind) in CASES.items()
    if kind
}
DEFINED = {f"<{cls}>" for cls in SCHEMA.defined_classes}


@pytest.fixture(scope="module")
def graph(reason):
    return reason(SCHEMA.triples, DATA)


def test_the_reasoner_finds_the_members_and_no_others(graph):
    assert {(s, o) for s, p, o in graph.inferred if p.endswith("#type>") and o in DEFINED} == EXPECTED


@pytest.mark.skipif(shutil.which("java") is None, reason="HermiT needs Java")
def test_hermit_finds_the_schema_coherent_and_the_same_members(graph):
    pytest.importorskip("owlready2")
    from ontology.checks.hermit import run_hermit

    verdict = run_hermit(graph.asserted)
    assert verdict.consistent
    assert verdict.unsatisfiable == ()
    assert {(node, cls) for node, types in verdict.types.items() for cls in types & DEFINED} == EXPECTED
