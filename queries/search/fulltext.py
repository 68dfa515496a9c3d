"""BM25 over names and texts. Queries are built from analysed words, so no character is an operator."""

import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import tantivy
from tantivy import Filter, Occur, Query

from queries.search.tables import Mask, Numbers

_ROW, _NAME, _TEXT, _DETAILS = "row", "name", "text", "details"
_BOOSTS = {_NAME: 2.0, _TEXT: 1.0, _DETAILS: 0.5}
_ANALYSER = "words"
# Marks are part of a word, or Tamil would fall apart. Scripts that join words, or words and particles, are
# indexed by character and searched by phrase.
_JOINING = r"\p{Hangul}\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
_TOKEN = rf"[{_JOINING}]|[\p{{L}}\p{{M}}\p{{N}}--{_JOINING}]+(?:['’][sS](?-u:\b))?"
_SNIPPET_LENGTH = 200
_WRITER_BYTES = 256_000_000


class FullText:
    def __init__(self, folder: Path) -> None:
        self._analyser = _analyser()
        index = tantivy.Index.open(str(folder))
        index.register_tokenizer(_ANALYSER, self._analyser)
        index.config_reader("manual")
        self._schema, self._searcher = index.schema, index.searcher()
        self._size = self._searcher.num_docs

    @staticmethod
    def write(folder: Path, documents: Iterable[tuple[Sequence[str], str, str]]) -> None:
        """For each row in turn: its names, its prose, and details that are searched but never shown."""
        builder = tantivy.SchemaBuilder().add_unsigned_field(_ROW, indexed=True, fast=True)
        for field in _BOOSTS:
            builder.add_text_field(field, stored=field == _TEXT, tokenizer_name=_ANALYSER)
        index = tantivy.Index(builder.build(), str(folder))
        index.register_tokenizer(_ANALYSER, _analyser())
        writer = index.writer(_WRITER_BYTES, num_threads=1)
        for row, (names, text, details) in enumerate(documents):
            document = tantivy.Document()
            document.add_unsigned(_ROW, row)
            for field, value in (*((_NAME, name) for name in names), (_TEXT, text), (_DETAILS, details)):
                document.add_text(field, _normalised(value))
            writer.add_document(document)
        writer.commit()
        writer.wait_merging_threads()

    def scores(self, words: Sequence[str]) -> Numbers:
        """Above 0 for the rows that hold any of the words."""
        return self._run(self._any(words, _BOOSTS))

    def mentioning(self, phrase: str) -> Mask:
        return self._run(self._any([phrase], _BOOSTS)) > 0

    def named(self, phrase: str) -> Numbers:
        """Above 0 for the rows with the phrase in a name; the shorter the name, the higher."""
        return self._run(self._any([phrase], [_NAME]))

    def snippets(self, rows: Iterable[int], words: Sequence[str]) -> list[str]:
        """The passage of each row's text that holds most of the words, or else its opening."""
        generator = tantivy.SnippetGenerator.create(
            self._searcher, self._any(words, [_TEXT]), self._schema, _TEXT
        )
        generator.set_max_num_chars(_SNIPPET_LENGTH)
        snippets = []
        for row in rows:
            ((_, address),) = self._searcher.search(Query.term_query(self._schema, _ROW, row), 1).hits
            document = self._searcher.doc(address)
            snippets.append(_passage(document.get_first(_TEXT) or "", generator.snippet_from_doc(document)))
        return snippets

    def _tokens(self, words: str) -> list[str]:
        return self._analyser.analyze(_normalised(words))

    def _any(self, phrases: Sequence[str], fields: Iterable[str]) -> Query:
        analysed = dict.fromkeys(tuple(tokens) for phrase in phrases if (tokens := self._tokens(phrase)))
        return Query.boolean_query(
            [(Occur.Should, self._phrase(field, tokens)) for field in fields for tokens in analysed]
        )

    def _phrase(self, field: str, tokens: Sequence[str]) -> Query:
        if len(tokens) == 1:
            query = Query.term_query(self._schema, field, tokens[0], index_option="freq")
        else:
            query = Query.phrase_query(self._schema, field, list(tokens))
        return Query.boost_query(query, _BOOSTS[field])

    def _run(self, query: Query) -> Numbers:
        scores = np.zeros(self._size)
        if hits := self._searcher.search(query, max(self._size, 1), count=False).hits:
            rows = self._searcher.fast_field_values(_ROW, [address for _, address in hits])
            scores[np.array(rows, np.intp)] = [score for score, _ in hits]
        return scores


def _analyser() -> tantivy.TextAnalyzer:
    builder = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.regex(_TOKEN))
    for step in (Filter.remove_long(200), Filter.lowercase(), Filter.ascii_fold(), Filter.stemmer("english")):
        builder = builder.filter(step)
    return builder.build()


def _normalised(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFC", text.encode(errors="replace").decode())


def _passage(text: str, snippet: tantivy.Snippet) -> str:
    """Starts at the sentence of the first match, where that is close by."""
    start = 0
    if matches := snippet.highlighted():
        before = text.encode()[: snippet.fragment_range().start + matches[0].start].decode()
        start = max(before.rfind(stop) for stop in ".!?\n") + 1
        if len(before) - start > _SNIPPET_LENGTH // 2:
            return "…" + _opening(text[before.find(" ", len(before) - _SNIPPET_LENGTH // 3) + 1 :])
    return _opening(text[start:])


def _opening(text: str) -> str:
    text = " ".join(text[: 2 * _SNIPPET_LENGTH].lstrip(", ").split())
    return text if len(text) <= _SNIPPET_LENGTH else text[:_SNIPPET_LENGTH].rsplit(" ", 1)[0] + "…"
