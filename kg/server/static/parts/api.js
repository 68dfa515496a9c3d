// Requests to the server, and URLs within the page.

/** A list repeats its name; an empty value is left out. */
function encode(values) {
  const pairs = values instanceof URLSearchParams ? [...values] : Object.entries(values);
  const flat = pairs.flatMap(([name, value]) => [value].flat().map((each) => [name, each]));
  const query = new URLSearchParams(flat.filter(([, value]) => (value ?? "") !== "")).toString();
  return query && `?${query}`;
}

export async function request(path, values = {}, options = {}) {
  const response = await fetch(path + encode(values), options).catch((error) => {
    throw options.signal?.aborted ? error : new Error("the server does not answer; is it still running?");
  });
  if (response.ok) return response;
  const body = await response.json().catch(() => ({}));
  throw new Error(body.error ?? `the server answered ${response.status} ${response.statusText}`);
}

export const api = async (path, values, options) => (await request(`/api/${path}`, values, options)).json();

export const href = (view, values = {}) => `#/${view}${encode(values)}`;

export const localName = (iri) => iri.split(/[/#]/).pop();

/** The page of a "hotel" or a "place". */
export function pageOf(kind, iri) {
  const name = localName(iri);
  return href(kind, { id: name.startsWith(`${kind}-`) ? name : iri });
}

export const withParam = (params, name, value) => {
  const others = [...params].filter(([each]) => each !== name);
  return new URLSearchParams([...others, ...[value].flat().map((each) => [name, each])]);
};

/** A submit handler that puts a form's fields in the URL. The same URL is shown again, to retry. */
export const submitTo = (view) => (event) => {
  event.preventDefault();
  const target = href(view, new URLSearchParams(new FormData(event.target)));
  if (target === location.hash) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = target;
};
