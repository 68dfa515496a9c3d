"""The SPARQL endpoint, the JSON API and the web page. docs/server.md describes them."""
