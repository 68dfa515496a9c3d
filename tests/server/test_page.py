"""The web page in a real Chromium, on the demo data and one hostile record."""

import shutil
from pathlib import Path
from urllib.parse import quote

import pytest

import kg

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")

DEMO = Path(__file__).parents[2] / "examples" / "data" / "hotels.jsonl"
MARKUP = "<img src=x onerror=alert(1)>"
HOSTILE = {
    "id": "hostile", "name": MARKUP, "city": "Oslo", "country": "Norway", "url": "javascript:alert(1)",
    "description": f"😀😀😀 {MARKUP} is calm. 😀 The hotel has a sauna.", "facility": ["Bar", "No bar"],
}  # fmt: skip
VIEWS = [
    "", "search?q=pool", "hotel?id=Three Palms Resort", "place?id=Wat Arun", "extract?text=It has a pool.",
    "ontology?q=pool", "sparql",
]  # fmt: skip


@pytest.fixture(scope="module")
def site(tmp_path_factory, serve):
    with kg.Graph(tmp_path_factory.mktemp("page") / "hotels.kg") as graph:
        graph.add(DEMO)
        graph.add([HOSTILE], source="hostile")
    with serve(graph.path, "--workers", "1") as server:
        yield server.url


@pytest.fixture(scope="module")
def context():
    expect.set_options(timeout=30_000)
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"])
        yield browser.new_context()
        browser.close()


@pytest.fixture
def complaints():
    return []


@pytest.fixture
def page(site, context, complaints):
    """Any console message (CSP violations are such), dialog or request to elsewhere fails the test."""
    page = context.new_page()
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", complaints.append)
    page.on("dialog", lambda dialog: (complaints.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda sent: sent.url.startswith((site, "data:")) or complaints.append(sent.url))
    yield page
    page.close()
    assert complaints == []


@pytest.fixture
def visit(site, page):
    def go(route):
        page.evaluate("document.querySelector('main')?.replaceChildren()")
        page.goto(f"{site}#/{route}")
        expect(page.locator("h1")).to_be_visible()
        expect(page.locator(".loading")).to_have_count(0)

    return go


def test_the_overview_counts_and_links_to_places(page, visit):
    visit("")
    expect(page.locator(".totals div", has_text="Source records").locator("dd")).to_have_text("9")
    page.locator(".bar", has_text="Thailand").click()
    expect(page.locator("h1")).to_have_text("Thailand")
    expect(page.get_by_role("link", name="Three Palms Resort")).to_be_visible()


def test_search_explains_its_words_narrows_by_facet_and_goes_back(page, visit):
    visit("")
    page.get_by_role("searchbox").fill("outdoor pool")
    page.keyboard.press("Enter")
    expect(page.locator(".understood")).to_contain_text("has Outdoor pool")
    expect(page.locator(".hits > li")).to_have_count(3)
    page.get_by_role("checkbox", name="Motel").click()
    expect(page.locator(".hits h3 a")).to_have_text(["Prairie Star Motel"])
    expect(page.get_by_role("checkbox", name="Motel")).to_be_focused()
    page.go_back()
    expect(page.locator(".hits > li")).to_have_count(3)
    visit("search?q=sauna&min_stars=5")
    expect(page.locator(".empty")).to_contain_text("Nothing matches")
    visit("search?page=7")
    page.get_by_role("link", name="Previous").click()
    expect(page.locator(".hits > li").first).to_be_visible()


def test_a_hotel_shows_sentences_proofs_neighbours_and_similar_hotels(page, visit):
    visit("hotel?id=Three Palms Resort")
    page.locator(".record mark", has_text="hot tub").click()
    expect(page.locator(".why blockquote")).to_contain_text("couples for the spa and the hot tub")
    page.get_by_role("button", name="Beach accommodation inferred").press("Enter")
    expect(page.locator(".why")).to_contain_text("follows from")
    expect(page.locator(".why")).to_contain_text("lies 150 m from Kata Beach")
    expect(page.locator(".similar li", has_text="Étoile Bleue")).to_contain_text("Pets allowed")
    page.locator(".graph a", has_text="Kata Beach").click()
    expect(page.locator(".rows li")).to_have_text("Three Palms Resort150 m")


def test_hostile_text_stays_text_and_offsets_are_code_points(page, visit):
    query = quote("SELECT ?name ?url (IRI(?url) AS ?iri) { ?hotel sg:url ?url ; rdfs:label ?name }")

    def assert_harmless():
        expect(page.locator("main")).to_contain_text(MARKUP)
        expect(page.locator("main img, a[href^='javascript']")).to_have_count(0)

    visit(f"hotel?id={quote(MARKUP)}")
    assert_harmless()
    expect(page.locator(".prose mark.has")).to_have_text("sauna")
    page.locator(".card", has_text="Statements that do not count").get_by_role("button").first.click()
    expect(page.locator(".why")).to_contain_text("contradicts")
    for route in ("search?q=sauna in Oslo", "place?id=Oslo", f"extract?text={quote(HOSTILE['description'])}"):
        visit(route)
        assert_harmless()
    expect(page.locator(".prose mark.has")).to_have_text("sauna")
    visit(f"sparql?query={query}")
    expect(page.locator(".output")).to_be_hidden()
    page.get_by_role("button", name="Run").click()
    assert_harmless()


def test_the_ontology_is_filtered(page, visit):
    visit("ontology")
    page.get_by_role("searchbox").fill("sauna")
    expect(page.locator(".tree > li")).to_have_count(1)
    page.get_by_role("link", name="2: search for Sauna").first.click()
    expect(page.locator(".hits > li")).to_have_count(2)


def test_named_and_typed_queries_run_with_local_completion(page, visit):
    visit("sparql?named=hotels-near")
    page.locator("input[name=place]").fill("Kata Beach")
    page.keyboard.press("Enter")
    expect(page.locator("tbody")).to_contain_text("Three Palms Resort")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    assert "Three Palms Resort,150" in download.value.path().read_text()
    page.locator(".CodeMirror").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text("ASK { ?hotel a ")
    page.keyboard.type("sg:Mot")
    expect(page.locator(".CodeMirror")).to_contain_text("PREFIX sg:")
    page.locator(".CodeMirror-hint", has_text="sg:Motel").click()
    expect(page.locator(".CodeMirror textarea")).to_be_focused()  # it takes the focus back a moment later
    page.keyboard.type(" }")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".output h2")).to_have_text("Yes")
    page.go_back()
    expect(page.locator("tbody")).to_contain_text("Three Palms Resort")


def test_errors_give_the_servers_words(page, visit, complaints):
    visit("hotel?id=nowhere")
    expect(page.get_by_role("alert")).to_contain_text("no hotel is called 'nowhere'")
    assert "404" in complaints.pop()


def test_every_view_fits_a_phone(page, visit):
    page.set_viewport_size({"width": 360, "height": 740})
    for route in VIEWS:
        visit(route)
        expect(page.get_by_role("alert")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, route
