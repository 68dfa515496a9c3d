// The router. A view takes the URL's parameters and gives a title and content.

import { html, render } from "./vendor/lit-html/lit-html.js";
import { problem } from "./parts/states.js";
import extract from "./views/extract.js";
import hotel from "./views/hotel.js";
import ontology from "./views/ontology.js";
import overview from "./views/overview.js";
import place from "./views/place.js";
import search from "./views/search.js";
import sparql from "./views/sparql.js";

const VIEWS = new Map(Object.entries({ "": overview, search, hotel, place, extract, ontology, sparql }));
const main = document.querySelector("main");
let leaving = new AbortController();
let shown = null;

async function build(name, params, signal) {
  try {
    if (!VIEWS.has(name)) throw new Error(`there is no page called "${name}"`);
    return await VIEWS.get(name)(params, signal);
  } catch (error) {
    const title = "This page cannot be shown";
    const ways = html`<a href="#/search">Search the graph</a> or go to the <a href="#/">overview</a>.`;
    return {
      title,
      content: html`<h1>${title}</h1>
        ${problem(error)}
        <p>${ways}</p>`,
    };
  }
}

async function route() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const [, name, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/);
  const scroll = history.state?.scroll;
  main.ariaBusy = "true";
  const { title, content, mounted } = await build(name, new URLSearchParams(query), signal);
  if (signal.aborted) return;

  // A control that changes the URL but not the view, such as a facet, keeps the focus through its id.
  const control = name === shown && document.activeElement.id;
  const page = document.createElement("div");
  render(content, page);
  main.replaceChildren(page);
  main.ariaBusy = "false";
  document.title = `${title} · staygraph`;
  for (const link of document.querySelectorAll(".masthead nav a")) {
    link.ariaCurrent = link.hash === `#/${name}` ? "page" : null;
  }
  mounted?.();
  const kept = control && document.getElementById(control);
  if (shown !== null) (kept || main).focus({ preventScroll: true });
  scrollTo(0, scroll ?? (kept ? scrollY : 0));
  shown = name;
}

// The browser would restore the position before the view has its data.
history.scrollRestoration = "manual";
addEventListener("scrollend", () => history.replaceState({ ...history.state, scroll: scrollY }, ""));
addEventListener("hashchange", route);
document.getElementById("skip").addEventListener("click", () => main.focus());
route();
