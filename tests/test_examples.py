import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def run(*command, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(
        command,
        cwd=folder,
        env=os.environ | {"PATH": path},
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    ).stdout


def test_the_demo_gives_an_answer_that_needs_inference(tmp_path):
    output = run("bash", ROOT / "examples/demo.sh", folder=tmp_path)
    assert "Paper Lantern Hostel" in output.partition("$ staygraph explain")[0]
    assert "owl:TransitiveProperty" in output
    assert "sg:AirportAccommodation" in (tmp_path / "demo.ttl").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "expected"), [("analyst", "150 m from Kata Beach"), ("exporter", "8 hotels")]
)
def test_the_examples_run(tmp_path, name, expected):
    assert expected in run(sys.executable, ROOT / f"examples/{name}.py", folder=tmp_path)


def test_the_python_page_runs(tmp_path):
    blocks = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(encoding="utf-8"), re.DOTALL
    )
    assert "Wat Arun" in run(sys.executable, "-c", "\n".join(blocks), folder=tmp_path)


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
