import { html } from "../vendor/lit-html/lit-html.js";
import { api, href, pageOf } from "../parts/api.js";
import { card, number, percent, searchForm } from "../parts/common.js";
import { empty, firstOf } from "../parts/states.js";

const BARS_SHOWN = 8;

export default async function overviewView(_, signal) {
  const overview = await api("overview", {}, { signal });
  const { size } = overview;
  const figures = {
    Hotels: size.hotels,
    "Source records": size.records,
    Places: size.places,
    Facilities: size.facilities,
    "Triples asserted": size.asserted,
    "Triples inferred": size.inferred,
  };
  const place = (iri) => pageOf("place", iri);
  const filter = (name) => (iri) => href("search", { [name]: iri });
  const chart = (title, counts, tone, link) =>
    counts.length ? card(title, bars(counts, size.hotels, tone, link), "Hotels") : "";
  const content = html` <header class="hero">
      <h1>Hotels, with the sentence behind every fact</h1>
      <p class="lead">Ask in a traveller's words. Facilities and places are looked up in the graph.</p>
      ${searchForm("")}
    </header>
    <dl class="figures totals">
      ${Object.entries(figures).map(
        ([name, count]) =>
          html`<div>
            <dt>${name}</dt>
            <dd>${number(count)}</dd>
          </div>`,
      )}
    </dl>
    ${size.hotels ? "" : empty("This graph has no hotels yet", html`Add some with <code>staygraph build</code>, then reload.`)}
    <div class="charts">
      ${chart("Facilities", overview.facilities, "has", filter("facilities"))}
      ${chart("Cities", overview.cities, "in", place)}
      ${chart("Sights nearby", overview.sights, "near", place)}
      ${chart("Types", overview.types, "hotel", filter("classes"))}
      ${chart("Countries", overview.countries, "in", place)}
      ${chart("Inferred classes", overview.defined_classes, "hotel", filter("classes"))}
    </div>`;
  return { title: "Overview", content };
}

/** `counts` go from the largest down. */
const bars = (counts, hotels, tone, link) =>
  firstOf(
    counts,
    BARS_SHOWN,
    ({ iri, label, count }) =>
      html`<a
        class="bar ${tone}"
        href=${link(iri)}
        title="${label}: ${percent(count / hotels)} of all hotels"
      >
        <span>${label.replace(/ accommodation$/, "")}</span
        ><span><i style="width: ${percent(count / counts[0].count)}"></i></span><b>${number(count)}</b>
      </a>`,
  );
