import pytest
from click.testing import CliRunner

import queries
from kg.cli.main import main


@pytest.fixture
def query(graph):
    return lambda *arguments: CliRunner().invoke(main, ["query", *arguments, "--graph", str(graph.path)])


def test_parameters_repeat_to_make_a_list(query):
    done = query(
        "hotels-with-facilities", "-p", "facilities=pool", "-p", "facilities=kids club", "--format", "csv"
    )
    assert [line.split(",")[1:] for line in done.stdout.splitlines()] == [
        ["name", "city"],
        ["Sol Resort", "Málaga"],
    ]


def test_the_default_format_suits_the_query(query):
    assert query("SELECT (COUNT(*) AS ?n) { ?h a sg:Accommodation }").stdout == "n\n-\n4\n(1 row)\n"
    assert "sg:Bar a owl:Class" in query("CONSTRUCT WHERE { sg:Bar a owl:Class }").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["hotels-near"], "give -p place=VALUE"),
        (["hotels-near", "-p", "place"], "NAME=VALUE"),
        (["hotels-of-type", "-p", "place=Paris"], "'Paris, Texas, United States'"),
        (["ASK {}", "-p", "query=1"], "no parameter 'query'"),
    ],
)
def test_errors(query, arguments, message):
    done = query(*arguments)
    assert (done.exit_code, done.stdout) == (2, "")
    assert message in done.stderr


def test_listing():
    listing = CliRunner().invoke(main, ["queries"]).stdout
    assert all(f"{each.name}: {each.question}" in listing for each in queries.named_queries())
    assert "-p metres (number, default 2000): the greatest distance" in listing
    assert CliRunner().invoke(main, ["queries", "find"]).stdout == queries.named_query("find").text
