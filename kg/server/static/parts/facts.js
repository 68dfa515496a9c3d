// A hotel from /api/hotel as rows of facts, each `{label, detail, tone, inferred, evidence, ...}`.

import { href, localName, pageOf } from "./api.js";
import { distance, number } from "./common.js";

const FIELDS = {
  address: "Address",
  stars: "Stars",
  guestRating: "Guest rating",
  price: "Price",
  currency: "Currency",
  url: "Link",
  latitude: "Latitude",
  longitude: "Longitude",
};

const searchFor = (filter, iri) => ({
  url: href("search", { [filter]: iri }),
  text: "Other hotels with this",
});
const about = (place) => ({ url: pageOf("place", place.iri), text: `About ${place.label}` });

/** The same words often state both that a place is near and how far it is. */
const distinct = (evidence) => [...new Map(evidence.map((each) => [JSON.stringify(each), each])).values()];

function facilityRows(facilities) {
  const groups = Map.groupBy(facilities, (facility) => facility.group?.label ?? "Other facilities");
  return [...groups]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([name, members]) => ({
      name,
      facts: members.map((each) => ({
        ...each,
        tone: "has",
        predicate: "sg:hasFacility",
        detail: each.fee,
        link: searchFor("facilities", each.kind.iri),
      })),
    }));
}

export function factRows(hotel) {
  const types = hotel.types.map((each) => ({
    ...each,
    tone: "hotel",
    predicate: "rdf:type",
    link: searchFor("classes", each.iri),
  }));
  const located = hotel.located_in.map((each) => ({
    ...each,
    tone: "in",
    predicate: "sg:isLocated",
    link: about(each),
  }));
  const near = hotel.near.map((each) => ({
    ...each,
    tone: "near",
    predicate: "sg:isNear",
    detail: each.distances.map(distance).join("; "),
    evidence: distinct([each, ...each.distances].flatMap((fact) => fact.evidence)),
    link: about(each),
  }));
  const lacks = hotel.lacks.map((each) => ({ ...each, tone: "lacks", predicate: "sg:lacksFacility" }));
  const fields = hotel.fields
    .filter((each) => each.evidence.length)
    .map(({ name, value, evidence }) => ({
      label: FIELDS[name],
      detail: name === "price" ? number(value) : String(value),
      tone: "other",
      evidence,
    }));
  return [
    { name: "Is a", facts: types },
    { name: "Lies in", facts: located },
    { name: "Is near", facts: near },
    ...facilityRows(hotel.facilities),
    { name: "Lacks", facts: lacks },
    { name: "Fields", facts: fields },
  ].filter((row) => row.facts.length);
}

const REASONS = {
  Overruled: "A source at least as strong contradicts it.",
  Uncertain: "The extractor was not sure enough.",
  Rejected: "Someone rejected it.",
};

/** What a source states and the graph does not, by status. */
export function setAsideRows(hotel) {
  const facts = hotel.set_aside.flatMap(({ predicate, label, evidence }) =>
    [...Map.groupBy(evidence, (each) => each.status)].map(([status, evidence]) => ({
      label: `${localName(predicate.iri) === "type" ? "is a" : predicate.label}: ${label}`,
      tone: "aside",
      status,
      reason: REASONS[status],
      evidence,
    })),
  );
  return [...Map.groupBy(facts, (fact) => fact.status)].map(([name, facts]) => ({ name, facts }));
}
