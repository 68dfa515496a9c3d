// A hotel's neighbours as a graph: one branch for each relation, on two sides so that no labels overlap.

import { html, svg } from "../vendor/lit-html/lit-html.js";

const [WIDTH, ROW, GAP] = [1120, 24, 18];
const [HOTEL_EDGE, RELATION_X, RELATION_EDGE, LEAF_X] = [92, 190, 48, 310];
const MOST_LEAVES = 14;

const cut = (text, most) => ([...text].length > most ? `${[...text].slice(0, most - 1).join("")}…` : text);
const curve = (x1, y1, x2, y2) => `M${x1} ${y1}C${(x1 + x2) / 2} ${y1} ${(x1 + x2) / 2} ${y2} ${x2} ${y2}`;
const heightOf = (branches) => branches.reduce((sum, { leaves }) => sum + leaves.length * ROW + GAP, 0);

function trimmed({ leaves, ...branch }) {
  const rest = { label: `and ${leaves.length - MOST_LEAVES + 1} more` };
  return {
    ...branch,
    leaves: leaves.length > MOST_LEAVES ? [...leaves.slice(0, MOST_LEAVES - 1), rest] : leaves,
  };
}

function leaf({ label, detail, inferred, link }, side, from, y) {
  const x = side * LEAF_X;
  const text = svg`<text x=${x + side * 11} y=${y} text-anchor=${side < 0 ? "end" : "start"}>
    <title>${label}</title>${cut(label, detail ? 22 : 32)} <tspan>${cut(detail ?? "", 14)}</tspan>
  </text>`;
  return svg`<g class=${inferred ? "inferred" : ""}>
    <path d=${curve(side * (RELATION_X + RELATION_EDGE), from, x, y)} />
    <circle cx=${x} cy=${y} r="4.5" />
    ${link ? svg`<a href=${link.url}>${text}</a>` : text}
  </g>`;
}

/** `side` is -1 for the left and 1 for the right. The hotel is at the origin. */
function half(branches, side) {
  return branches.map(({ name, tone, leaves }, index) => {
    const top = heightOf(branches.slice(0, index)) - heightOf(branches) / 2 + GAP / 2;
    const y = top + (leaves.length * ROW) / 2;
    return svg`<g class=${tone}>
      <path d=${curve(side * HOTEL_EDGE, 0, side * (RELATION_X - RELATION_EDGE), y)} />
      ${leaves.map((each, row) => leaf(each, side, y, top + (row + 0.5) * ROW))}
      <rect x=${side * RELATION_X - RELATION_EDGE} y=${y - 11} width=${2 * RELATION_EDGE} height="22" rx="11" />
      <text class="relation" x=${side * RELATION_X} y=${y}>${name}</text>
    </g>`;
  });
}

/** `left` and `right` are lists of `{name, tone, leaves}`. */
export function neighbourhood(label, left, right) {
  const sides = [left, right].map((branches) => branches.filter(({ leaves }) => leaves.length).map(trimmed));
  const height = Math.max(60, ...sides.map(heightOf));
  return html`<div class="scrolls" tabindex="0" role="group" aria-label="Graph of the hotel's neighbours">
    <svg class="graph" viewBox="${-WIDTH / 2} ${-height / 2} ${WIDTH} ${height}">
      ${half(sides[0], -1)} ${half(sides[1], 1)}
      <rect class="centre" x=${-HOTEL_EDGE} y="-20" width=${2 * HOTEL_EDGE} height="40" rx="10" />
      <text class="centre">${cut(label, 22)}</text>
    </svg>
  </div>`;
}
