// A record as its source gave it, with facts highlighted where it states them.

import { html } from "../vendor/lit-html/lit-html.js";
import { joined, webLink } from "./common.js";
import { marked } from "./marks.js";

const LISTS = { address: "Address", facility: "Facilities", nearby: "Nearby" };

/** `spansIn(field, text)` gives the highlights of one text or list entry. */
export function sourceRecord({ source, record }, spansIn = () => []) {
  const texts = (field) => [record[field] ?? []].flat().map((text) => marked(text, spansIn(field, text)));
  const list = ([field, name]) => {
    const entries = texts(field).map((entry) => html`<span>${entry}</span>`);
    return entries.length
      ? html`<dt>${name}</dt>
          <dd class="entries">${entries}</dd>`
      : "";
  };
  return html`<article class="record">
    <h3>
      ${record.title ?? record.name}
      <span class="note">${joined([source, `record ${record.id}`, record.date])}</span>
    </h3>
    ${texts("description").map((text) => html`<p class="prose" dir="auto">${text}</p>`)}
    <dl>
      ${texts("review").map(
        (text) =>
          html`<dt>Review</dt>
            <dd class="lines" dir="auto">${text}</dd>`,
      )}
      ${Object.entries(LISTS).map(list)}
      ${
        record.url
          ? html`<dt>Link</dt>
              <dd>${webLink(record.url)}</dd>`
          : ""
      }
    </dl>
  </article>`;
}
