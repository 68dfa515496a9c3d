import { html } from "../vendor/lit-html/lit-html.js";
import { api, href, localName } from "../parts/api.js";
import { number } from "../parts/common.js";
import { empty, stateful } from "../parts/states.js";

const SEARCH_FILTERS = { Accommodation: "classes", Facility: "facilities" };

export default async function ontologyView(params, signal) {
  const roots = await api("ontology", {}, { signal });
  const draw = (words, setWords) => {
    const filter = ({ target }) => {
      history.replaceState(history.state, "", href("ontology", { q: target.value }));
      setWords(target.value);
    };
    const sought = words.trim().toLowerCase();
    const trees = pruned(roots, sought).map((root) =>
      branch(root, SEARCH_FILTERS[localName(root.iri)], sought, 0),
    );
    return html`<div class="search">
        <input
          type="search"
          aria-label="Filter the classes"
          placeholder="Filter by name or synonym"
          .value=${words}
          @input=${filter}
        />
      </div>
      ${
        trees.length
          ? html`<ul class="card tree">
              ${trees}
            </ul>`
          : empty("No such class", "Try a shorter word.")
      }`;
  };
  const content = html` <h1>Ontology</h1>
    <p class="lead">The classes of the graph. A count is of instances, with those of the subclasses.</p>
    ${stateful(params.get("q") ?? "", draw)}`;
  return { title: "Ontology", content };
}

/** The classes that match, and those above them. */
function pruned(classes, sought) {
  const matches = (each) =>
    [each.label, localName(each.iri), ...each.synonyms].some((name) => name.toLowerCase().includes(sought));
  return classes
    .map((each) => ({ ...each, children: pruned(each.children, sought) }))
    .filter((each) => each.children.length || matches(each));
}

function branch(cls, filter, sought, depth) {
  const term = html`<span class="term">
    <b>${cls.label}</b> <code>${localName(cls.iri)}</code>
    ${cls.is_defined ? html`<span class="chip hotel inferred">inferred</span>` : ""}
    <span class="note"
      >${cls.definition} ${cls.synonyms.length ? html`<i>Also: ${cls.synonyms.join(", ")}.</i>` : ""}</span
    >
  </span>`;
  const count =
    filter && cls.count
      ? html`<a
          class="count"
          href=${href("search", { [filter]: cls.iri })}
          aria-label="${cls.count}: search for ${cls.label}"
          >${number(cls.count)}</a
        >`
      : html`<span class="count">${number(cls.count)}</span>`;
  if (!cls.children.length) return html`<li>${term}${count}</li>`;
  return html`<li>
    <details ?open=${Boolean(sought) || (depth === 0 && filter === "facilities")}>
      <summary>${term}</summary>
      <ul>
        ${cls.children.map((child) => branch(child, filter, sought, depth + 1))}
      </ul>
    </details>
    ${count}
  </li>`;
}
