import { html } from "../vendor/lit-html/lit-html.js";
import { api, href, pageOf } from "../parts/api.js";
import { breadcrumbs, card, distance, joined, pager, paging, plural } from "../parts/common.js";
import { sourceRecord } from "../parts/sources.js";
import { empty, firstOf } from "../parts/states.js";

const [PAGE_SIZE, RECORDS_SHOWN] = [30, 3];

export default async function placeView(params, signal) {
  const { limit, offset } = paging(params, PAGE_SIZE);
  const place = await api("place", { id: params.get("id"), limit, offset }, { signal });
  const { hotels_in: inside, hotels_near: near } = place;
  const point = place.latitude != null && `${place.latitude}, ${place.longitude}`;
  const otherNames = place.other_names.length && `also called ${place.other_names.join(", ")}`;
  const content = html` <header class="heading">
      <div>
        ${breadcrumbs(place.located_in)}
        <h1>${place.label}</h1>
        <p class="lead">${joined([place.kind.label, point, otherNames])}</p>
      </div>
      ${inside.total ? html`<a class="button" href=${href("search", { place: place.iri })}>Search hotels here</a>` : ""}
    </header>
    ${
      place.records.length
        ? card(
            "Sources",
            firstOf(place.records, RECORDS_SHOWN, (each) => sourceRecord(each)),
          )
        : ""
    }
    <div class="columns">${hotels("Hotels here", inside)} ${hotels("Hotels nearby", near)}</div>
    ${inside.total + near.total ? "" : empty("No hotels", "No source puts a hotel in or near this place.")}
    ${pager("place", params, PAGE_SIZE, Math.max(inside.total, near.total))}`;
  return { title: place.label, content };
}

function hotels(title, { total, hotels }) {
  const row = (each) =>
    html`<li>
      <a href=${pageOf("hotel", each.iri)}>${each.label}</a><span class="note">${distance(each)}</span>
    </li>`;
  return hotels.length
    ? card(
        title,
        html`<ul class="rows">
          ${hotels.map(row)}
        </ul>`,
        plural(total, "hotel"),
      )
    : "";
}
