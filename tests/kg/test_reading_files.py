import csv
import json
import pickle
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.reading import InputError, Notes, read_file
from kg.records import Record

TEXT = " Près de la plage, it’s “quiet”.\r\nFree Wi-Fi. "
HOTEL = Record("0", "L'Hôtel Étoile", TEXT, country="NA", latitude=-22.5, longitude=17.0, facility=("Pool",))
TABLE = f'id,name,desc,country,lat,lng,amenities\r\n0,L\'Hôtel Étoile,"{TEXT}",NA,-22.5,17,Pool\r\n'


@pytest.fixture
def read(tmp_path):
    def read(name, content, notes=None, columns=None, encoding=None):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return [record for _, record in read_file(path, columns or {}, notes or Notes(), encoding)]

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings(read, encoding):
    assert read("a.csv", TABLE.encode(encoding)) == [HOTEL]
    assert read("a.json", json.dumps([HOTEL.to_json()], ensure_ascii=False).encode(encoding)) == [HOTEL]


def test_first_accent_far_into_the_file(read):
    content = "name\n" + "Plain Inn\n" * 9000 + "Café Sol\n"
    assert read("a.csv", content.encode("cp1252"))[-1].name == "Café Sol"


def test_named_encoding(read):
    content = "name\nHotel Łódź\n".encode("cp1250")
    assert read("a.csv", content, encoding="cp1250")[0].name == "Hotel Łódź"
    with pytest.raises(InputError, match="line 2: the text is not utf-8"):
        read("a.csv", content, encoding="utf-8")
    with pytest.raises(InputError, match="is not an encoding"):
        read("a.csv", content, encoding="polish")


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(' ,;|"\\\t\r\né日😀İ\u2028', max_size=20), st.sampled_from(",;\t|"))
def test_formats_agree_and_keep_texts(tmp_path_factory, tail, delimiter):
    folder = tmp_path_factory.mktemp("formats")
    hotel = replace(HOTEL, description=f" a{tail}", review=(f"b{tail}",), facility=("Spa (a, b)", "Bar"))
    row = hotel.to_json()
    (folder / "a.json").write_text(json.dumps([row]))
    (folder / "a.jsonl").write_text(json.dumps(row, ensure_ascii=False), encoding="utf-8")
    with (folder / "a.csv").open("w", encoding="utf-8", newline="") as file:
        cells = row | {"review": hotel.review[0], "facility": ", ".join(hotel.facility)}
        csv.writer(file, delimiter=delimiter).writerows([cells, cells.values()])
    for path in folder.iterdir():
        assert [record for _, record in read_file(path, {}, Notes())] == [hotel]


def test_spreadsheet_export_with_line_numbers(tmp_path):
    path = tmp_path / "a.CSV"
    path.write_text(
        'Hotels, spring;;\n;;\nHotel Names;Price, EUR;Lat;Lng\n"Sol\nInn";9;1,5;2\n;;;\n\nMar;8;3;4\n'
    )
    notes = Notes()
    found = [(line, record.name, record.latitude) for line, record in read_file(path, {}, notes)]
    assert found == [(4, "Sol Inn", 1.5), (8, "Mar", 3.0)]
    assert (notes.blank, notes.unused_columns) == (2, {str(path): {"Price, EUR"}})


def test_very_long_cell(read):
    assert len(read("a.csv", "name,text\nSol," + "x" * 1_000_000)[0].description) == 1_000_000


@pytest.mark.parametrize(
    "document",
    [
        '{"id": "a", "name": "Sol", "rooms": [{"name": "Suite"}]}',
        '{"name": "Export", "hotels": [{"id": "a", "name": "Sol"}]}',
        '{"data": {"count": 1, "items": [{"hotel": {"id": "a", "name": "Sol"}}]}}',
        '{"a": {"name": "Sol"}}',
        '{"id": "a", "name": "Sol"}\n{}\n',
    ],
)
def test_shapes_of_a_document(read, document):
    assert read("a.json", document) == [Record("a", "Sol")]


@pytest.mark.parametrize("name", ["a.csv", "a.json", "a.jsonl"])
def test_empty_file_warns(read, name):
    notes = Notes()
    assert read(name, "\n", notes) == []
    assert "no records" in notes.warnings[0]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "name,text\nSol,Pool, bar\n", "line 2: the header has 2 cells and this row 3"),
        ("a.csv", "name,text\nSol,Pool\nMar\n", "line 3: the header has 2 cells and this row 1"),
        ("a.csv", 'name,text\nSol,"Pool\nMar,Bar\n', "line 2: a quoted cell does not close"),
        ("a.csv", 'name,text\nSol,"Pool\nMar,"Bar"\n', "line 2: a quoted cell does not close"),
        ("a.csv", "name,name\nSol,Mar\n", "line 1: two columns"),
        ("a.csv", "naam,soort\nSol,Hotel\nMar,Inn\n", "'naam', 'soort'; choose with --column name="),
        ("a.jsonl", '{"naam": "Sol"}\n', "'naam'; choose with --column name="),
        ("a.jsonl", '{"name": "Sol"}\n\n{"name": \n', "line 3: this is not JSON"),
        ("a.jsonl", '"Sol"\n', "line 1: 'Sol' is not a record"),
        ("a.json", '[\n{"name": "Sol"},\n]', "line 3: this is not JSON"),
        ("a.json", '{"x": [{"name": "Sol"}], "y": [{"name": "Mar"}]}', "several lists"),
        pytest.param("a.json", "[" * 100_000, "nested more than", id="deep lists"),
        pytest.param("a.jsonl", '{"a":' * 99 + "1" + "}" * 99, "line 1: the data is nested", id="deep keys"),
        pytest.param("a.csv", "text\n" + "x" * 1_000_001, "line 2: a text has 1,000,001", id="long text"),
        ("a.xlsx", "", "give a .json"),
    ],
)
def test_errors_are_one_line_with_the_place(read, name, content, message):
    with pytest.raises(InputError, match=message) as caught:
        read(name, content)
    assert name in str(caught.value)
    assert "\n" not in str(caught.value)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_missing_file(tmp_path):
    with pytest.raises(InputError, match="check the path"):
        list(read_file(tmp_path / "a.csv", {}, Notes()))


def test_chosen_columns(read):
    content = 'naam,name,plek\nSol,Ann,"1.5, 2"\n'
    (record,) = read("a.csv", content, columns={"name": "Naam", "latitude": "plek", "longitude": "plek"})
    assert (record.name, record.latitude, record.longitude) == ("Sol", 1.5, 2)
    with pytest.raises(InputError, match="city=stad names no column"):
        read("a.csv", content, columns={"city": "stad"})
    with pytest.raises(InputError, match="names no field 'town'"):
        read("a.csv", content, columns={"town": "plek"})
