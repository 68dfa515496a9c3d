// YASGUI's query editor, loaded when first needed and cut off from everything but this server.

let stylesheet;

function loadStylesheet() {
  const link = Object.assign(document.createElement("link"), {
    rel: "stylesheet",
    href: "/static/vendor/yasgui/yasgui.min.css",
  });
  document.head.prepend(link);
  return new Promise((resolve) => (link.onload = link.onerror = resolve));
}

export async function loadEditor() {
  const [{ Yasgui }] = await Promise.all([
    import("../vendor/yasgui/yasgui.esm.js"),
    (stylesheet ??= loadStylesheet()),
  ]);
  return Yasgui.Yasqe;
}

/** `classes` are the IRIs to complete. */
export function createEditor(Yasqe, element, { text, prefixes, classes, run }) {
  // The stock completers send what is typed to a third party, and offer a list of prefixes with spam in it.
  const declarations = Object.entries(prefixes).map(([prefix, iri]) => `${prefix}: <${iri}>`);
  Yasqe.forkAutocompleter("prefixes", {
    name: "graph-prefixes",
    persistenceId: null,
    get: () => declarations,
  });
  Yasqe.forkAutocompleter("class", {
    name: "graph-classes",
    persistenceId: null,
    bulk: true,
    autoShow: true,
    get: () => classes,
  });
  Yasqe.defaults.autocompleters = ["variables", "graph-prefixes", "graph-classes"];
  return new Yasqe(element, {
    value: text,
    requestConfig: { endpoint: "/sparql" }, // not DBpedia
    persistenceId: null,
    consumeShareLink: null,
    createShareableLink: null,
    showQueryButton: false,
    syntaxErrorCheck: false, // it knows neither the predeclared prefixes nor LATERAL
    screenReaderLabel: "SPARQL query. Escape leaves the editor.",
    extraKeys: { "Ctrl-Enter": run, "Cmd-Enter": run },
  });
}

/** The editor highlights, and other tools run, only a query that declares its prefixes. */
export function declared(text, prefixes) {
  const isMissing = (prefix) =>
    new RegExp(`[\\s(/|^]${prefix}:\\w`).test(text) && !text.includes(`PREFIX ${prefix}:`);
  const lines = Object.keys(prefixes)
    .filter(isMissing)
    .map((prefix) => `PREFIX ${prefix}: <${prefixes[prefix]}>\n`);
  return lines.join("") + text.replace(/^#?\n/gm, "").trimEnd();
}
