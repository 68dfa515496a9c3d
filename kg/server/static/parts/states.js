// Parts of a view that are loading, empty or failed, or that change without a new URL.

import { html, render } from "../vendor/lit-html/lit-html.js";

export const problem = (error) => html`<p class="problem" role="alert">${error.message}</p>`;

export const empty = (title, advice) => html`<div class="empty"><strong>${title}</strong>${advice}</div>`;

/** An element that says it is loading until the promise gives its content. */
export function later(promise, waiting = "Loading") {
  const element = document.createElement("div");
  render(html`<p class="loading" role="status">${waiting}…</p>`, element);
  promise.catch(problem).then((content) => render(content, element));
  return element;
}

/** An element drawn by `draw(state, setState)`. */
export function stateful(initial, draw) {
  const element = document.createElement("div");
  const set = (state) => render(draw(state, set), element);
  set(initial);
  return element;
}

/** The first few items, and a button for more. */
export const firstOf = (items, few, draw) =>
  stateful(few, (count, setCount) => [
    items.slice(0, count).map(draw),
    count < items.length
      ? html`<button class="more" @click=${() => setCount(count * 4)}>
          Show more (${items.length - count} left)
        </button>`
      : "",
  ]);
