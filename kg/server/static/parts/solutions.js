// The result of a query. YASGUI's own table needs inline styles, which the Content-Security-Policy forbids,
// and its CSV lets text run as a formula.

import { html } from "../vendor/lit-html/lit-html.js";
import { pageOf, request } from "./api.js";
import { number, plural } from "./common.js";
import { empty, problem, stateful } from "./states.js";

const PAGE_SIZE = 50;
const JSON_RESULTS = "application/sparql-results+json";
const TABLE_FILES = { CSV: ["text/csv", "csv"], JSON: [JSON_RESULTS, "json"] };
const GRAPH_FILES = { Turtle: ["text/turtle", "ttl"] };

const ask = (query, accept, signal) =>
  request(
    "/sparql",
    {},
    { method: "POST", headers: { Accept: accept }, body: new URLSearchParams({ query }), signal },
  );

export async function solutions(query, prefixes, signal) {
  const response = await ask(query, `${JSON_RESULTS}, text/turtle`, signal);
  if (!response.headers.get("Content-Type").startsWith(JSON_RESULTS)) {
    return html`${summary("A graph", query, GRAPH_FILES)}
      <pre class="scrolls" tabindex="0">${await response.text()}</pre>`;
  }
  const { head, results, boolean } = await response.json();
  if (!results) return summary(boolean ? "Yes" : "No", query, {});
  if (!results.bindings.length) return empty("No rows", "Nothing in the graph matches this query.");
  return [
    summary(plural(results.bindings.length, "row"), query, TABLE_FILES),
    table(head.vars, results.bindings, prefixes),
  ];
}

function summary(text, query, files) {
  return stateful(null, (error, setError) => {
    const button = ([name, format]) =>
      html`<button class="button quiet" @click=${() => download(query, ...format).then(setError, setError)}>
        Download ${name}
      </button>`;
    return html`<div class="toolbar">
        <h2 role="status">${text}</h2>
        ${Object.entries(files).map(button)}
      </div>
      ${error && problem(error)}`;
  });
}

async function download(query, mediaType, extension) {
  const url = URL.createObjectURL(await (await ask(query, mediaType)).blob());
  Object.assign(document.createElement("a"), { href: url, download: `result.${extension}` }).click();
  URL.revokeObjectURL(url);
}

function table(variables, rows, prefixes) {
  return stateful(0, (start, setStart) => {
    const end = Math.min(start + PAGE_SIZE, rows.length);
    const row = (binding) =>
      html`<tr>
        ${variables.map((name) => html`<td>${Object.hasOwn(binding, name) ? term(binding[name], prefixes) : ""}</td>`)}
      </tr>`;
    return html`<div class="scrolls" tabindex="0">
        <table>
          <thead>
            <tr>
              ${variables.map((name) => html`<th scope="col">${name}</th>`)}
            </tr>
          </thead>
          <tbody>
            ${rows.slice(start, end).map(row)}
          </tbody>
        </table>
      </div>
      <nav class="pager" aria-label="Pages" ?hidden=${rows.length <= PAGE_SIZE}>
        <button class="button quiet" ?disabled=${start === 0} @click=${() => setStart(start - PAGE_SIZE)}>
          Previous
        </button>
        <span>Rows ${number(start + 1)} to ${number(end)}</span>
        <button class="button quiet" ?disabled=${end === rows.length} @click=${() => setStart(end)}>
          Next
        </button>
      </nav>`;
  });
}

/** Hotels and places link to their pages. No other IRI is a link. */
function term({ type, value, datatype, "xml:lang": language }, prefixes) {
  if (type === "bnode") return html`<code>_:${value}</code>`;
  if (type !== "uri")
    return html`<span title=${datatype ?? ""}>${value}</span
      >${language ? html` <small>@${language}</small>` : ""}`;
  const prefix = Object.keys(prefixes).find((each) => value.startsWith(prefixes[each]));
  const name = prefix === undefined ? `<${value}>` : `${prefix}:${value.slice(prefixes[prefix].length)}`;
  const kind = name.match(/^:(hotel(?=-[\da-f]+$)|place(?=-)(?!.*-point$))/)?.[1];
  return kind ? html`<a href=${pageOf(kind, value)}><code>${name}</code></a>` : html`<code>${name}</code>`;
}
