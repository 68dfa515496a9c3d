import json
import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

import kg


@pytest.fixture(scope="module")
def records(sample_file):
    return [json.loads(line) for line in sample_file.read_text(encoding="utf-8").splitlines()]


def stored_quads(graph):
    return {str(quad) for quad in graph.snapshot().store if "_:" not in str(quad)}, len(
        graph.snapshot().store
    )


@pytest.mark.parametrize("seed", range(3))
def test_any_order_and_batching_gives_the_same_graph(graph, records, sample, sample_file, dump, seed):
    random = Random(seed)
    pending = random.sample(records, len(records))
    while pending:
        size = random.randint(1, 4)
        graph.add(pending[:size], source=sample_file.name)
        del pending[:size]
    assert dump(graph) == dump(sample)
    assert stored_quads(graph) == stored_quads(sample)


def test_adding_b_and_removing_it_leaves_exactly_a(graph, records, dump):
    graph.add(records[::2])
    before = dump(graph), stored_quads(graph)
    graph.add(records[1::2], source="b")
    assert dump(graph) != before[0]
    assert graph.remove(record["id"] for record in records[1::2]).removed == 4
    assert (dump(graph), stored_quads(graph)) == before


def test_building_the_same_file_twice_changes_nothing(graph, sample_file):
    graph.add(sample_file)
    generation = graph.snapshot().generation
    summary = graph.add(sample_file)
    assert (summary.added, summary.updated, summary.unchanged, summary.extracted) == (0, 0, 8, 0)
    assert graph.snapshot().generation == generation


def test_only_changed_text_is_extracted_again(graph, column):
    sol = {"id": 1, "name": "Sol", "description": "It has a sauna.", "price": 80}
    graph.add(sol)
    summary = graph.add(sol | {"price": 90})
    assert (summary.updated, summary.extracted) == (1, 0)
    assert graph.add(sol | {"description": "It has a garden."}).extracted == 1
    assert column(graph, "?h sg:hasFacility/rdfs:label ?x") == ["Garden"]


def test_replace_drops_the_rows_that_have_gone(graph, write_records, column):
    graph.add(write_records("feed.jsonl", [{"id": 1, "name": "Sol"}, {"id": 2, "name": "Luna"}]))
    path = write_records("feed.jsonl", [{"id": 2, "name": "Luna"}])
    assert graph.add(path).removed == 0
    assert graph.add(path, replace=True).removed == 1
    with pytest.raises(kg.StaygraphError, match="no records"):
        graph.add(write_records("feed.jsonl", []), replace=True)
    assert column(graph, "?h a sg:Accommodation ; rdfs:label ?x") == ["Luna"]


def test_files_that_number_their_rows_alike_never_overwrite_each_other(graph, write_records, column):
    first = write_records("a/hotels.jsonl", [{"id": 1, "name": "Sol"}, {"id": 2, "name": "Luna"}])
    others = [{"id": 1, "name": "Mar"}, {"id": 2, "name": "Rio"}]
    second = write_records("b/hotels.jsonl", others)
    with pytest.raises(kg.StaygraphError, match="--source"):
        graph.add(first, second)
    graph.add(first)
    with pytest.raises(kg.StaygraphError, match="--source"):
        graph.add(second)
    with pytest.raises(kg.StaygraphError, match="other hotels"):
        graph.add(write_records("a/hotels.jsonl", others))
    graph.add(second, source="b")
    with pytest.raises(kg.StaygraphError, match="several sources"):
        graph.remove(1)
    graph.remove("b:1")
    graph.remove(2, source="hotels.jsonl")
    assert column(graph, "?h a sg:Accommodation ; rdfs:label ?x") == ["Rio", "Sol"]


def test_a_file_that_has_only_moved_is_the_same_source(graph, write_records):
    graph.add(write_records("a/hotels.jsonl", [{"id": 1, "name": "Sol"}]))
    assert graph.add(write_records("b/hotels.jsonl", [{"id": 1, "name": "Sol"}])).unchanged == 1


def test_one_unknown_id_removes_nothing(graph):
    graph.add({"id": 1, "name": "Sol"})
    with pytest.raises(kg.StaygraphError, match="'2'"):
        graph.remove(1, 2)
    assert graph.size().hotels == 1
    graph.remove(1)
    assert graph.size().hotels == 0


def test_derived_files_come_back_without_the_input(sample, tmp_path, dump):
    copy = shutil.copytree(sample.path, tmp_path / "copy", ignore=shutil.ignore_patterns("derived"))
    assert dump(kg.Graph(copy)) == dump(sample)


def test_a_newer_format_is_refused_and_left_alone(graph):
    graph.add({"name": "Sol"})
    with closing(sqlite3.connect(graph.path / "records.sqlite")) as db:
        db.execute("PRAGMA user_version = 99")
    before = (graph.path / "records.sqlite").read_bytes()
    for use in (lambda: graph.query("ASK {}"), lambda: graph.add({"name": "Luna"})):
        with pytest.raises(kg.StaygraphError, match=r"format version 99.*upgrade"):
            use()
    assert (graph.path / "records.sqlite").read_bytes() == before


def test_a_folder_of_other_files_is_not_made_a_graph(tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(kg.StaygraphError, match="not a graph"):
        kg.Graph(tmp_path).add({"name": "Sol"})
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]


def test_other_reviews_under_the_same_ids_are_refused(graph):
    def reviews(*texts):
        return [{"id": n, "kind": "review", "text": text} for n, text in enumerate(texts)]

    graph.add(reviews("The pool was cold.", "Breakfast is worth it."))
    assert graph.add(reviews("The pool was cold!", "Breakfast is worth it!")).updated == 2
    with pytest.raises(kg.StaygraphError, match="--replace"):
        graph.add(reviews("No lift, and five floors.", "We slept badly."))


def test_an_input_is_never_overwritten_by_a_dump(graph, tmp_path):
    (tmp_path / "in.json").write_text('[{"id": 12345678901234567890123, "name": "Sol"}]')
    graph.add(tmp_path / "in.json")
    with pytest.raises(kg.StaygraphError, match="inputs"):
        graph.export(tmp_path / "in.json")


def test_damaged_derived_files_get_an_error_with_the_remedy(graph):
    graph.add({"name": "Sol"})
    graph.snapshot().generation.table("stated").write_bytes(b"damaged beyond reading")
    with pytest.raises(kg.StaygraphError, match="staygraph rebuild"):
        graph.add({"name": "Luna"})
    graph.rebuild()
    assert graph.add({"name": "Luna"}).added == 1
