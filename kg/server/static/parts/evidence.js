// Why a fact holds: the sentences that state it, or the proof that infers it.

import { html } from "../vendor/lit-html/lit-html.js";
import { api } from "./api.js";
import { joined, percent } from "./common.js";
import { marked, mentionSpan } from "./marks.js";
import { firstOf, later } from "./states.js";

const QUOTES_SHOWN = 3;

export function quotes(evidence, tone, others = [], few = QUOTES_SHOWN) {
  return firstOf(evidence, few, (each) => {
    const origin = each.source ? [each.source, `record ${each.record}`, each.field] : [each.field];
    return html`<figure class="quote">
      <blockquote dir="auto">${marked(each.quote, [{ ...mentionSpan(each, others), tone }])}</blockquote>
      <figcaption>
        ${joined([...origin, each.confidence < 1 && `${percent(each.confidence)} sure`])}
      </figcaption>
    </figure>`;
  });
}

/** ":hotel-1 (Sol) sg:isLocated :place-2 (Bangkok)" without the ids. */
function readable(statement) {
  const named = (term) => term.match(/^:\S+ \((.*)\)$/s)?.[1] ?? term.replace(/^:hotel-[\da-f]+-/, "…");
  const [, subject, predicate, object] = statement.match(/^(\S+(?: \(.*?\))?) (a|\w+:\w+) (.*)$/s) ?? [];
  return subject
    ? html`<b>${named(subject)}</b> <code>${predicate}</code> <b>${named(object)}</b>`
    : statement;
}

/** Steps in a row that rest on the same sentence quote it once. */
function proof(steps, tone) {
  const step = ({ statement, axiom, premises, evidence }, index) => {
    const isQuotedNext = evidence[0]?.quote === steps[index + 1]?.evidence[0]?.quote;
    const grounds = axiom
      ? html`<p class="note">follows from <code>${axiom}</code>, given</p>
          ${proof(premises, tone)}`
      : quotes(isQuotedNext ? [] : evidence, tone, [], 1);
    return html`<li>
      <p>${readable(statement)}</p>
      ${grounds}
    </li>`;
  };
  return html`<ul class="proof">
    ${steps.map(step)}
  </ul>`;
}

export function inference(subject, predicate, object, tone) {
  const steps = api("explain", { subject, predicate, object });
  return later(
    steps.then((found) => proof(found, tone)),
    "Finding the proof",
  );
}
