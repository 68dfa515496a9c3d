import { html } from "../vendor/lit-html/lit-html.js";
import { api, pageOf } from "../parts/api.js";
import { breadcrumbs, card, joined, number, percent, plural, stars } from "../parts/common.js";
import { inference, quotes } from "../parts/evidence.js";
import { factRows, setAsideRows } from "../parts/facts.js";
import { legend, mentionSpan } from "../parts/marks.js";
import { neighbourhood } from "../parts/neighbourhood.js";
import { sourceRecord } from "../parts/sources.js";
import { empty, later, stateful } from "../parts/states.js";

const [RECORDS_SHOWN, SIMILAR_SHOWN, REASONS_SHOWN] = [4, 6, 4];
const SHARED = {
  facility: ["has", ""],
  near: ["near", "near "],
  place: ["in", "in "],
  type: ["hotel", ""],
  stars: ["hotel", ""],
};

export default async function hotelView(params, signal) {
  const hotel = await api("hotel", { id: params.get("id") }, { signal });
  const similar = api("recommend", { like: hotel.iri, limit: SIMILAR_SHOWN }, { signal });
  const rows = factRows(hotel);
  const drawGraph = (others) =>
    graph(
      hotel,
      rows.flatMap((row) => row.facts),
      others,
    );
  const alike = card(
    "Similar hotels",
    later(similar.then(similarHotels)),
    "Rare things in common count most",
  );
  const content = html` ${heading(hotel)} ${factsAndSources(hotel, rows, setAsideRows(hotel), alike)}
  ${card("Neighbourhood", later(similar.catch(() => []).then(drawGraph)), "Dashed lines are inferred")}`;
  return { title: hotel.label, content };
}

function heading(hotel) {
  const field = (name) => hotel.fields.find((each) => each.name === name)?.value;
  const figure = (value, name) =>
    value == null
      ? ""
      : html`<div>
          <dt>${name}</dt>
          <dd>${number(value)}</dd>
        </div>`;
  const otherNames = hotel.other_names.length && `also called ${hotel.other_names.join(", ")}`;
  return html`<header class="heading">
    <div>
      ${breadcrumbs(hotel.located_in)}
      <h1>${hotel.label} ${stars(field("stars"))}</h1>
      <p class="lead">${joined([hotel.types[0]?.label, field("address"), otherNames])}</p>
    </div>
    <dl class="figures">
      ${figure(field("guestRating"), "Guest rating")}
      ${figure(field("price"), joined(["Price", field("currency")]))}
    </dl>
  </header>`;
}

/** Choosing a fact, or its words in a source, shows why it holds. */
function factsAndSources(hotel, rows, setAside, belowSources) {
  const facts = [...rows, ...setAside].flatMap((row) => row.facts);
  const stated = facts
    .filter((fact) => fact.tone !== "other")
    .flatMap((fact) => fact.evidence.map((evidence) => ({ fact, evidence })));
  const byRecord = Map.groupBy(stated, ({ evidence }) => `${evidence.source}\n${evidence.record}`);
  const statedIn = ({ source, record }) => byRecord.get(`${source}\n${record.id}`) ?? [];
  const records = hotel.records.toSorted((a, b) => statedIn(b).length - statedIn(a).length);
  const evidence = stated.map((each) => each.evidence);

  const why = (fact) =>
    html`<div class="why ${fact.tone}" role="region" aria-label="Why ${fact.label}">
      ${
        fact.inferred
          ? [
              html`<p class="note">No source says this. The reasoner inferred it:</p>`,
              inference(hotel.iri, fact.predicate, fact.iri, fact.tone),
            ]
          : [html`<p class="note">${fact.reason}</p>`, quotes(fact.evidence, fact.tone, evidence)]
      }
      ${fact.link ? html`<a href=${fact.link.url}>${fact.link.text}</a>` : ""}
    </div>`;

  return stateful({ chosen: null, shown: RECORDS_SHOWN }, (state, setState) => {
    const choose = (fact) => {
      setState({ ...state, chosen: fact === state.chosen ? null : fact, why: why(fact) });
      for (const shown of [".sources .current", ".why"]) {
        document.querySelector(shown)?.scrollIntoView({ block: "nearest" });
      }
    };
    const row = ({ name, facts }) =>
      html`<div class="facts">
        <h3>${name}</h3>
        <div class="chips">${facts.map((fact) => chip(fact, fact === state.chosen, choose))}</div>
        ${facts.includes(state.chosen) ? state.why : ""}
      </div>`;
    const source = (record) =>
      sourceRecord(record, (field, text) => spans(statedIn(record), field, text, state.chosen, choose));
    const more = () => setState({ ...state, shown: state.shown * 4 });
    const left = records.length - state.shown;
    const sources = html`${legend(stated.map(({ fact }) => fact.tone).filter((tone) => tone !== "hotel"))}
    ${records.slice(0, state.shown).map(source)}
    ${left > 0 ? html`<button class="more" @click=${more}>Show more (${left} left)</button>` : ""}`;
    const known = rows.length
      ? rows.map(row)
      : empty("Only its name is known", "Its sources state nothing else.");
    return html`<div class="columns">
      <div>
        ${card("Facts", known, "Choose one to see why it holds")}
        ${setAside.length ? card("Set aside", setAside.map(row), "Statements that do not count") : ""}
      </div>
      <div>
        ${card("Sources", html`<div class="sources" tabindex="0">${sources}</div>`, plural(records.length, "record"))}
        ${belowSources}
      </div>
    </div>`;
  });
}

const chip = (fact, isChosen, choose) =>
  html`<button
    class="chip ${fact.tone} ${fact.inferred ? "inferred" : ""}"
    aria-expanded=${isChosen}
    @click=${() => choose(fact)}
  >
    ${fact.label} ${fact.detail ? html`<small>${fact.detail}</small>` : ""}
    ${fact.inferred ? html`<small>inferred</small>` : ""}
  </button>`;

/** A field may hold several texts, so evidence belongs to the one that has its quote at its offsets. */
function spans(stated, field, text, chosen, choose) {
  const points = [...text];
  const here = stated.filter(
    ({ evidence: e }) => e.field === field && points.slice(e.start, e.end).join("") === e.quote,
  );
  const others = here.map((each) => each.evidence);
  return here.map(({ fact, evidence }) => {
    const { start, end } = mentionSpan(evidence, others);
    return {
      start: evidence.start + start,
      end: evidence.start + end,
      tone: fact.tone,
      title: joined([fact.label, fact.detail]),
      isCurrent: fact === chosen,
      select: () => choose(fact),
    };
  });
}

function graph(hotel, facts, similar) {
  const branch = (name, tone) => ({ name, tone, leaves: facts.filter((fact) => fact.tone === tone) });
  const others = similar.map(({ iri, label }) => ({ label, link: { url: pageOf("hotel", iri) } }));
  const right = [branch("is a", "hotel"), branch("lies in", "in"), branch("is near", "near")];
  const left = [branch("has", "has"), branch("lacks", "lacks")];
  return neighbourhood(hotel.label, left, [...right, { name: "is like", tone: "other", leaves: others }]);
}

function similarHotels(hotels) {
  if (!hotels.length)
    return empty("No similar hotel", "No other hotel shares a facility or a place with this one.");
  const reason = ({ kind, label, hotels }) =>
    html`<span class="chip ${SHARED[kind][0]}" title="${plural(hotels, "hotel")} in the graph"
      >${SHARED[kind][1]}${label}</span
    >`;
  return html`<ul class="similar">
    ${hotels.map(
      (each) =>
        html`<li>
          <h3><a href=${pageOf("hotel", each.iri)}>${each.label}</a> ${stars(each.stars)}</h3>
          <p class="note">${joined([each.location, `${percent(each.score)} alike`])}</p>
          <div class="chips">${each.reasons.slice(0, REASONS_SHOWN).map(reason)}</div>
        </li>`,
    )}
  </ul>`;
}
