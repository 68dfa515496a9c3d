// Formats and small templates that several views share.

import { html } from "../vendor/lit-html/lit-html.js";
import { href, pageOf, submitTo, withParam } from "./api.js";

export const number = (value) => value.toLocaleString("en");

export const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

export const percent = (share) => `${Math.round(share * 100)}%`;

export const joined = (parts) => parts.filter(Boolean).join(" · ");

export function distance({ metres, minutes, mode }) {
  const length = metres != null && (metres < 1000 ? `${metres} m` : `${number(metres / 1000)} km`);
  const time = minutes != null && `${minutes} min ${(mode?.label ?? mode ?? "").toLowerCase()}`.trim();
  return [length, time].filter(Boolean).join(", ");
}

export const stars = (count) =>
  count
    ? html`<span class="stars" role="img" aria-label=${plural(count, "star")}
        >${"★".repeat(count)}${count % 1 ? "½" : ""}</span
      >`
    : "";

/** Only web addresses become links: a record's URL could be `javascript:`. */
export const webLink = (url) =>
  /^https?:\/\//i.test(url) ? html`<a href=${url} target="_blank" rel="noopener noreferrer">${url}</a>` : url;

/** `places` go from the smallest outwards. */
export const breadcrumbs = (places) =>
  html`<nav class="breadcrumbs" aria-label="Location">
    ${places.toReversed().map((place) => html`<a href=${pageOf("place", place.iri)}>${place.label}</a>`)}
  </nav>`;

export const card = (title, content, note = "") =>
  html`<section class="card">
    <header>
      <h2>${title}</h2>
      <span class="note">${note}</span>
    </header>
    ${content}
  </section>`;

export const searchForm = (words, kept = []) =>
  html`<form class="search" role="search" @submit=${submitTo("search")}>
    <input
      id="words"
      type="search"
      name="q"
      .value=${words}
      maxlength="1000"
      aria-label="What you look for"
      placeholder="A quiet hotel with a pool and free parking"
    />
    ${kept.map(([name, value]) => html`<input type="hidden" name=${name} value=${value} />`)}
    <button class="button">Search</button>
  </form>`;

export function paging(params, size) {
  const page = Math.max(1, parseInt(params.get("page")) || 1);
  return { page, limit: size, offset: (page - 1) * size };
}

export function pager(view, params, size, total) {
  const { page } = paging(params, size);
  const last = Math.max(1, Math.ceil(total / size));
  const link = (to, text) =>
    html`<a class="button quiet" href=${href(view, withParam(params, "page", to))}>${text}</a>`;
  if (last === 1 && page === 1) return "";
  return html`<nav class="pager" aria-label="Pages">
    ${page > 1 ? link(Math.min(page - 1, last), "Previous") : ""}
    <span>Page ${number(page)} of ${number(last)}</span>
    ${page < last ? link(page + 1, "Next") : ""}
  </nav>`;
}
