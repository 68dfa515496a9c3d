import { html } from "../vendor/lit-html/lit-html.js";
import { api, href, submitTo } from "../parts/api.js";
import { card, distance, joined, percent, plural } from "../parts/common.js";
import { TONES, legend, marked } from "../parts/marks.js";
import { empty, later } from "../parts/states.js";

const RELATION_TONES = { hasFacility: "has", lacksFacility: "lacks", isLocated: "in", isNear: "near" };
const EXAMPLE =
  "Casa Andorinha is a guest house in Alfama, a 10-minute walk from Rossio Station. " +
  "It has a rooftop terrace and free Wi-Fi, and breakfast is available for a fee. There is no lift.";

export default function extractView(params, signal) {
  const [text, name] = [params.get("text") ?? "", params.get("name") ?? ""];
  const find = () => {
    const options = {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ text, name }),
      signal,
    };
    return later(
      api("extract", {}, options).then((found) => results(text, name, found)),
      "Reading the text",
    );
  };
  const content = html` <h1>Extract</h1>
    <p class="lead">
      Paste an English description, review or article to see what it would add. The graph does not change.
    </p>
    <form class="card fields" @submit=${submitTo("extract")}>
      <label class="wide"
        >Text <textarea id="text" name="text" rows="6" required .value=${text}></textarea>
      </label>
      <label
        >The hotel it is about, if just one <input id="name" name="name" maxlength="500" .value=${name}
      /></label>
      <button id="extract" class="button">Extract</button>
      <a class="button quiet" href=${href("extract", { text: EXAMPLE })}>Try an example</a>
    </form>
    ${text ? find() : ""}`;
  return { title: "Extract", content };
}

function results(text, name, { mentions, foreign }) {
  const warning = foreign
    ? html`<p class="problem" role="status">Most of this text is not English, and was passed over.</p>`
    : "";
  if (!mentions.length)
    return [warning, empty("Nothing found", "The extractor saw no hotel, place or facility in this text.")];
  const spans = mentions.map((each) => ({
    ...each,
    tone: each.label === "HOTEL" ? "hotel" : (RELATION_TONES[each.relation] ?? "other"),
    title: each.class,
  }));
  const owner = ({ relation, of }) =>
    relation && (mentions.find((each) => each.start === of)?.text ?? (name || "The text's subject"));
  const row = (each) =>
    html`<tr>
      <td><mark class=${each.tone}>${each.text}</mark></td>
      <td>${each.class ? html`<code>sg:${each.class}</code>` : each.label.toLowerCase()}</td>
      <td>${each.tone === "hotel" ? "" : TONES[each.tone]}</td>
      <td>${owner(each)}</td>
      <td>${joined([each.fee, distance(each)])}</td>
      <td>${each.confidence == null ? "" : percent(each.confidence)}</td>
    </tr>`;
  const columns = ["Words", "Kind", "Relation", "Hotel", "Detail", "Confidence"];
  const found = html`${legend(spans.map((span) => span.tone))}
    <p class="prose" dir="auto">${marked(text, spans)}</p>
    <div class="scrolls" tabindex="0">
      <table>
        <thead>
          <tr>
            ${columns.map((column) => html`<th scope="col">${column}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${spans.map(row)}
        </tbody>
      </table>
    </div>`;
  return [warning, card("What the text says", found, plural(mentions.length, "mention"))];
}
