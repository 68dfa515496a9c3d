// Highlights in a text. The server counts code points, and JavaScript UTF-16 units.

import { html } from "../vendor/lit-html/lit-html.js";

export const TONES = {
  hotel: "Hotel",
  has: "Has",
  lacks: "Lacks",
  in: "Lies in",
  near: "Near",
  aside: "Set aside",
  other: "Only mentioned",
};

export const legend = (tones) =>
  html`<span class="legend">
    ${Object.entries(TONES).map(([tone, name]) => (tones.includes(tone) ? html`<mark class=${tone}>${name}</mark>` : ""))}
  </span>`;

/** Spans are `{start, end, tone, title, isCurrent, select}` in code points. Of two that overlap, the current or first wins. */
export function marked(text, spans) {
  const points = [...text];
  const slice = (start, end) => points.slice(start, end).join("");
  const overlaps = (a, b) => a.start < b.end && b.start < a.end;
  const current = spans.filter((span) => span.isCurrent);
  const visible = spans.filter((span) => span.isCurrent || !current.some((other) => overlaps(span, other)));
  const parts = [];
  let done = 0;
  for (const span of visible.sort((a, b) => a.start - b.start || b.end - a.end)) {
    if (span.start < done) continue;
    const classes = `${span.tone}${span.isCurrent ? " current" : ""}${span.select ? " selectable" : ""}`;
    const words = slice(span.start, span.end);
    parts.push(
      slice(done, span.start),
      html`<mark class=${classes} title=${span.title ?? ""} @click=${span.select}>${words}</mark>`,
    );
    done = span.end;
  }
  return [...parts, slice(done)];
}

const length = (text) => [...text].length;

function occurrences(words, text) {
  const pattern = words.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const whole = [...text.matchAll(new RegExp(`(?<![\\p{L}\\p{N}])${pattern}(?![\\p{L}\\p{N}])`, "gu"))];
  const starts = whole.length
    ? whole.map((found) => found.index)
    : [text.indexOf(words)].filter((at) => at >= 0);
  return starts
    .map((at) => length(text.slice(0, at)))
    .map((start) => ({ start, end: start + length(words) }));
}

/** Where the mention is within its quote: "Bangkok" is not the one in "Bangkok Yai", if `others` name that. */
export function mentionSpan({ quote, mention }, others = []) {
  const found = mention ? occurrences(mention, quote) : [];
  const longer = others
    .filter((other) => other.quote === quote && other.mention?.length > mention?.length)
    .flatMap((other) => occurrences(other.mention, quote));
  const free = found.find(
    (span) => !longer.some((other) => other.start <= span.start && span.end <= other.end),
  );
  return free ?? found[0] ?? { start: 0, end: length(quote) };
}
