import { html } from "../vendor/lit-html/lit-html.js";
import { api, href, pageOf, withParam } from "../parts/api.js";
import { joined, number, pager, paging, plural, searchForm, stars } from "../parts/common.js";
import { empty, problem } from "../parts/states.js";

const [PAGE_SIZE, OPTIONS_SHOWN] = [10, 12];
const FACETS = [
  { title: "Facilities", facet: "facilities", filter: "facilities", repeats: true },
  { title: "City", facet: "cities", filter: "place" },
  { title: "Type", facet: "types", filter: "classes" },
  { title: "Stars", facet: "stars", filter: "min_stars" },
];
const ROLE_TONES = {
  facility: "has",
  without: "lacks",
  type: "hotel",
  stars: "hotel",
  name: "hotel",
  in: "in",
  near: "near",
  text: "other",
};

export default async function searchView(params, signal) {
  const words = params.get("q") ?? "";
  const filters = [...params].filter(([name]) => FACETS.some(({ filter }) => filter === name));
  const { limit, offset } = paging(params, PAGE_SIZE);
  const asked = new URLSearchParams([["q", words], ...filters, ["limit", limit], ["offset", offset]]);
  const results = await api("search", asked, { signal }).then(
    (found) => draw(found, params, filters),
    (error) => html`${problem(error)}<a href=${href("search", { q: words })}>Search without filters</a>`,
  );
  return {
    title: words || "Search",
    content: html`<h1>Search</h1>
      ${searchForm(words, filters)}${results}`,
  };
}

/** The URL with one filter switched on or off, back on the first page. */
function toggled(params, filter, value) {
  const values = params.getAll(filter);
  const kept = FACETS.find((facet) => facet.filter === filter).repeats ? values : [];
  const changed = values.includes(value) ? values.filter((each) => each !== value) : [...kept, value];
  return href("search", withParam(withParam(params, "page", []), filter, changed));
}

function draw({ understood, hits, total, facets }, params, filters) {
  const reading = ({ words, role, meaning }) =>
    html`<li class="chip ${ROLE_TONES[role] ?? "aside"}"><b>${words}</b> <small>${meaning}</small></li>`;
  const filter = ([name, value]) => {
    const meaning = understood.find((each) => !each.words && each.iris.includes(value))?.meaning;
    const label = name === "min_stars" ? `${value}+ stars` : (meaning ?? value);
    return html`<li>
      <a class="chip filter" href=${toggled(params, name, value)} aria-label="Remove the filter ${label}"
        >${label} ×</a
      >
    </li>`;
  };
  const advice = "Take out a word or a filter. A hotel is found only for what its sources state.";
  return html` <ul class="chips understood" aria-label="How the search was understood">
      ${understood.filter((each) => each.words).map(reading)} ${filters.map(filter)}
    </ul>
    ${
      total
        ? html`<div class="results">
            <section aria-label="Results">
              <h2 role="status">${plural(total, "result")}</h2>
              <ol class="hits">
                ${hits.map(hit)}
              </ol>
              ${pager("search", params, PAGE_SIZE, total)}
            </section>
            <aside aria-label="Filters">
              ${FACETS.map((each) => facet(each, facets[each.facet], params))}
            </aside>
          </div>`
        : empty("Nothing matches", advice)
    }`;
}

function facet({ title, filter }, options, params) {
  const isOn = ({ value }) => params.getAll(filter).includes(value);
  const option = (each) =>
    html`<label>
      <input
        id="${filter}-${each.value}"
        type="checkbox"
        .checked=${isOn(each)}
        @change=${() => (location.hash = toggled(params, filter, each.value))}
      />
      <span>${each.label}</span><small>${number(each.count)}</small>
    </label>`;
  const rest = options.slice(OPTIONS_SHOWN);
  if (!options.length) return "";
  return html`<fieldset class="facet">
    <legend>${title}</legend>
    ${options.slice(0, OPTIONS_SHOWN).map(option)}
    ${
      rest.length
        ? html`<details ?open=${rest.some(isOn)}>
            <summary>${rest.length} more</summary>
            ${rest.map(option)}
          </details>`
        : ""
    }
  </fieldset>`;
}

const hit = (each) =>
  html`<li class="card">
    <h3>
      ${each.kind === "article" ? each.label : html`<a href=${pageOf(each.kind, each.iri)}>${each.label}</a>`}
      ${stars(each.stars)}
    </h3>
    <p class="note">${joined([each.type, each.location])}</p>
    ${each.snippet ? html`<p dir="auto">${each.snippet}</p>` : ""}
    ${each.met.length ? html`<div class="chips">${each.met.map((met) => html`<span class="chip has">✓ ${met}</span>`)}</div>` : ""}
  </li>`;
