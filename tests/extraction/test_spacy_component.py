import pickle

import spacy
from spacy.tokens import Doc


def test_the_component_is_found_by_name_and_survives_saving(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("staygraph")
    nlp.to_disk(tmp_path)
    nlp = pickle.loads(pickle.dumps(spacy.load(tmp_path)))
    doc = nlp("Hotel Sol has a free outdoor pool. Hotel Luna is 2 km from Wat Arun.")
    doc = Doc(nlp.vocab).from_bytes(doc.to_bytes())
    assert [(ent.text, ent.label_) for ent in doc.ents] == [
        ("Hotel Sol", "HOTEL"),
        ("outdoor pool", "FACILITY"),
        ("Hotel Luna", "HOTEL"),
        ("Wat Arun", "LOCATION"),
    ]
    _, pool, _, temple = doc.spans["staygraph"]
    assert (pool._.finest_class, pool._.fee, pool._.owner.text) == ("OutdoorPool", "free", "Hotel Sol")
    assert (temple._.relation, temple._.metres, temple._.owner.text) == ("isNear", 2000, "Hotel Luna")
