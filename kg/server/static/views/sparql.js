import { html, render } from "../vendor/lit-html/lit-html.js";
import { api, href, request, submitTo, withParam } from "../parts/api.js";
import { createEditor, declared, loadEditor } from "../parts/editor.js";
import { solutions } from "../parts/solutions.js";
import { later, problem } from "../parts/states.js";

const FIRST_QUERY = "common-facilities";
const classesIn = (trees) => trees.flatMap((each) => [each.iri, ...classesIn(each.children)]);

/** The URL has either `query`, or `named` and that query's parameters. */
export default async function sparqlView(params, signal) {
  const get = (path) => api(path, {}, { signal });
  const [Yasqe, queries, { prefixes }, classes] = await Promise.all([
    loadEditor(),
    ...["queries", "overview", "ontology"].map(get),
  ]);
  const name = params.has("query") ? null : (params.get("named") ?? FIRST_QUERY);
  const named = queries.find((each) => each.name === name);
  if (name !== null && !named) throw new Error(`there is no query called "${name}"`);
  const isReady = named?.parameters.every((each) => !each.is_required || params.has(each.name));

  const [input, output] = [document.createElement("div"), document.createElement("div")];
  let text = named ? declared(named.text, prefixes) : params.get("query");
  // A link from elsewhere shows its query, and leaves it to the reader to run it.
  let runsAtOnce = history.state?.hasRun;
  if (isReady) {
    try {
      const filled = await request(`/api/queries/${name}/sparql`, withParam(params, "named", []), { signal });
      [text, runsAtOnce] = [declared(await filled.text(), prefixes), true];
    } catch (error) {
      render(problem(error), output);
    }
  }

  let editor;
  let running = new AbortController();
  const stop = () => running.abort(new Error("the query was stopped"));
  const run = () => {
    const query = editor.getValue();
    if (query !== text) history.pushState(null, "", href("sparql", { query: (text = query) }));
    history.replaceState({ ...history.state, hasRun: location.hash.includes("?query=") }, "");
    stop();
    running = new AbortController();
    render(later(solutions(query, prefixes, AbortSignal.any([signal, running.signal])), "Running"), output);
  };
  const mounted = () => {
    editor = createEditor(Yasqe, input, { text, prefixes, classes: [...new Set(classesIn(classes))], run });
    if (runsAtOnce) run();
  };

  const link = (each) =>
    html`<a
      id="query-${each.name}"
      href=${href("sparql", { named: each.name })}
      title=${each.question}
      aria-current=${each === named}
      >${each.name}</a
    >`;
  const content = html` <h1>SPARQL</h1>
    <p class="lead">
      Start from a named query or write your own. Other tools can use <code>${location.origin}/sparql</code>.
    </p>
    <div class="workbench">
      <div>
        ${named ? parameterForm(named, params) : ""}
        <section class="card" aria-label="Editor">
          ${input}
          <div class="toolbar">
            <span class="note">Ctrl+Enter runs the query. Esc leaves the editor.</span>
            <button class="button quiet" @click=${stop}>Stop</button>
            <button class="button" @click=${run}>Run</button>
          </div>
        </section>
        <section class="card output" aria-label="Result">${output}</section>
      </div>
      <nav class="queries" aria-label="Named queries">
        <h2>Named queries</h2>
        ${queries.map(link)}
      </nav>
    </div>`;
  return { title: name ?? "SPARQL", content, mounted };
}

function parameterForm({ name, question, parameters }, params) {
  const field = (each) =>
    html`<label>
      <span>${each.name} <small>${each.is_required ? "required" : "optional"}</small></span>
      <input
        id="parameter-${each.name}"
        name=${each.name}
        .value=${params.get(each.name) ?? ""}
        placeholder=${each.default ?? ""}
        ?required=${each.is_required}
      />
      <small>${each.meaning}${each.is_list ? "; separate with commas" : ""}</small>
    </label>`;
  return html`<form class="card fields parameters" @submit=${submitTo("sparql")}>
    <h2 class="wide">${question}</h2>
    <input type="hidden" name="named" value=${name} />
    ${parameters.map(field)}
    ${parameters.length ? html`<div class="wide"><button id="fill" class="button">Fill in and run</button></div>` : ""}
  </form>`;
}
