import csv
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import kg
from kg.cli.main import main


def test_extract_writes_the_label_format_with_ids_as_given(staygraph, write_records):
    records = [
        {"id": 7, "name": "Sol", "description": "Sol is 2 km from Wat Arun and has a free outdoor pool."},
        {"id": "x", "name": "Luna", "review": ["There was no lift."]},
    ]
    result = staygraph("extract", write_records("in.jsonl", records))
    sol, luna = map(json.loads, result.stdout.splitlines())
    assert (sol["id"], luna["id"]) == (7, "x")
    assert all(0.5 < mention.pop("confidence") <= 1 for mention in sol["mentions"])
    assert sol["mentions"] == [
        {"start": 0, "end": 3, "label": "HOTEL"},
        {"start": 17, "end": 25, "label": "LOCATION", "relation": "isNear", "metres": 2000},
        {"start": 41, "end": 53, "label": "FACILITY", "relation": "hasFacility", "concept": "SwimmingPool"}
        | {"class": "OutdoorPool", "fee": "free"},
    ]
    assert luna["mentions"] == []
    assert luna["review_mentions"][0][0]["relation"] == "lacksFacility"
    assert "2 read" in result.stderr


def test_workers_and_order_do_not_change_what_is_extracted(staygraph, write_records, sample_file):
    sample = list(map(json.loads, sample_file.read_text(encoding="utf-8").splitlines()))
    records = [record | {"id": f"{record['id']}-{n}"} for n in range(50) for record in sample]
    one = staygraph("extract", write_records("a.jsonl", records), "--workers", 1, check=True)
    two = staygraph("extract", write_records("b.jsonl", records[::-1]), "--workers", 2, check=True)
    assert len(one.stdout.splitlines()) == 400
    assert one.stdout.splitlines() == two.stdout.splitlines()[::-1]


def test_the_fast_model_is_another_model_to_a_build(graph, column):
    sol = {"id": 1, "name": "Sol", "description": "The hotel has a sauna."}
    assert [graph.add(sol, fast=fast).extracted for fast in (False, True, True)] == [1, 1, 0]
    assert column(graph, "?h sg:hasFacility/rdfs:label ?x") == ["Sauna"]


def test_json_json_lines_and_csv_give_one_graph(tmp_path, dump):
    row = {"id": "1", "name": "Sol", "description": "It has a sauna,\nand a bar.", "facility": "Gym, Lift"}
    (tmp_path / "a.json").write_text(json.dumps([row]))
    (tmp_path / "a.jsonl").write_text(json.dumps(row))
    with (tmp_path / "a.csv").open("w", newline="") as file:
        csv.writer(file).writerows([row.keys(), row.values()])
    dumps = set()
    for name in ("a.json", "a.jsonl", "a.csv"):
        graph = kg.Graph(tmp_path / f"{name}.kg")
        graph.add(tmp_path / name, source="feed")
        dumps.add(dump(graph))
    assert len(dumps) == 1
    assert b"sg:Sauna" in dumps.pop().partition(b":hotel-")[2][:2000]


def test_bad_input_gets_one_line_and_changes_nothing(staygraph, graph, tmp_path, dump):
    graph.add({"name": "Sol"})
    before = dump(graph)
    (tmp_path / "bad.jsonl").write_text('{"name": "Luna"}\n{"name": \n')
    (tmp_path / "out.jsonl").write_text("last night's")
    for arguments in (["build", "--graph", graph.path], ["build"], ["extract", "-o", "out.jsonl"]):
        result = staygraph(*arguments, "bad.jsonl")
        assert result.returncode == 2
        assert re.fullmatch(r"Error: bad\.jsonl\W+(line )?2\b.*\n", result.stderr)
    assert dump(graph) == before
    assert (tmp_path / "out.jsonl").read_text() == "last night's"
    assert not (tmp_path / "hotels.kg").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["query", "ASK {}"], "there is no graph at"),
        (["remove", "1"], "there is no graph at"),
        (["build", "missing.csv"], "missing.csv"),
        (["build", "in.jsonl", "--model", "."], "--model"),
        (["build", "in.jsonl", "--base-iri", "no iri"], "--base-iri"),
        (["build", "in.jsonl", "--ontology", "in.jsonl"], "in.jsonl, line 1"),
        (["extract", "in.jsonl", "-o", "in.jsonl"], "overwritten"),
    ],
)
def test_errors_name_their_cause(staygraph, write_records, arguments, message):
    write_records("in.jsonl", [{"name": "Sol"}])
    result = staygraph(*arguments)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr


def test_the_main_job_needs_no_training_library(sample_file, tmp_path):
    script = f"import kg, sys; kg.Graph('g').add({str(sample_file)!r}); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert "onnxruntime" in loaded.stdout.split()
    assert {"torch", "transformers", "spacy", "owlready2"}.isdisjoint(loaded.stdout.split())


@pytest.mark.parametrize("name", main.commands)
def test_every_command_and_option_is_documented(name):
    docs = (Path(__file__).parents[2] / "docs/commands.md").read_text(encoding="utf-8")
    assert f"`staygraph {name}" in docs
    options = [option for parameter in main.commands[name].params for option in parameter.opts]
    assert [option for option in options if option.startswith("--") and option not in docs] == []
