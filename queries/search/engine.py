"""Constraints choose the hits; names, full text and how well each constraint is met put them in order."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from ontology.words import key
from queries.search.catalogue import Catalogue
from queries.search.constraints import Constraint, Constraints, Filters, meeting_all
from queries.search.facets import FacetCounter
from queries.search.fulltext import FullText
from queries.search.lexicon import Lexicon
from queries.search.place_phrases import PlacePhrases
from queries.search.results import Hit, SearchResults, Understood
from queries.search.sentence import Reading, Sentence, Word
from queries.search.tables import Mask, Numbers
from queries.search.understanding import Parser, Part, Understanding

MOST_CHARACTERS = 400
_MOST_NAMESAKES = 50
# What each sign of relevance adds to a score at most. A constraint adds up to 1.
_THE_PLACE, _WHOLE_NAME, _PART_OF_NAME, _TEXT, _ARTICLE, _STANDING = 8.0, 6.0, 2.0, 1.5, 0.5, 0.2


class SearchEngine:
    def __init__(
        self,
        catalogue: Catalogue,
        constraints: Constraints,
        fulltext: FullText,
        concepts: Sequence[str],
        read: Callable[[str], Reading],
    ) -> None:
        """`concepts` are the facility classes that facets count, and `read` is the extractor."""
        self._catalogue, self._constraints, self._fulltext, self._read = (
            catalogue,
            constraints,
            fulltext,
            read,
        )
        self._places = PlacePhrases(catalogue, Lexicon(catalogue), constraints, fulltext)
        self._facets = FacetCounter(catalogue, concepts)
        self._standing = _STANDING * _standing(catalogue)
        self._other_names: dict[int, list[str]] = defaultdict(list)
        for row, name in catalogue.tables.other_names:
            self._other_names[row].append(name)

    def search(self, words: str, filters: Filters, limit: int, offset: int) -> SearchResults:
        text, beyond = _readable(words)
        sentence = Sentence(text, self._read(text))
        found = Parser(sentence, self._places).parse()
        if text and not (found.parts or found.rest or found.unused):
            found.rest = sentence.words  # "The Place" is all filler words
        chosen = self._constraints.of_filters(filters)
        allowed = meeting_all(chosen, np.ones(self._catalogue.size, np.bool_))
        mask, scores = self._matches(found, asked=bool(text))
        name, named = self._named(sentence, found)
        named *= allowed
        rows = np.flatnonzero(mask & allowed | (named > 0))
        scores = scores + named + self._standing
        page = rows[np.argsort(-scores[rows], kind="stable")][offset:][:limit].tolist()

        constraints = [*(part.constraint for part in found.parts), *chosen]
        shown = [w.text for w in found.rest or sentence.words if not w.is_filler and w.key != "hotel"]
        hits = tuple(
            self._hit(row, scores[row], constraints, bool(named[row]), snippet)
            for row, snippet in zip(page, self._fulltext.snippets(page, shown), strict=True)
        )
        understood = list(_explained(text, found, ranks_only=_narrows(found)))
        if count := np.count_nonzero(named):
            understood.append(
                Understood(name, "name", f"the name, or a part of it, of {count:,} of the hits")
            )
        if beyond:
            understood.append(
                Understood(_readable(beyond)[0], "unused", f"past {MOST_CHARACTERS} characters")
            )
        understood += [each.explain("") for each in chosen]
        facets = self._facets.count(rows[self._catalogue.is_hotel[rows]])
        return SearchResults(tuple(understood), hits, len(rows), facets)

    def _matches(self, found: Understanding, asked: bool) -> tuple[Mask, Numbers]:
        """With nothing asked, every hotel matches; with only an emoji, none does."""
        catalogue, parts = self._catalogue, found.parts
        scores = np.zeros(catalogue.size)
        wanted = [part for part in parts if part.constraint.role != "without"]
        mask = catalogue.is_hotel | bool(wanted or found.rest)
        mask &= bool(parts or found.rest or found.unused) or not asked
        only_places = all(part.place_name for part in parts)
        for part in parts:
            meets = part.constraint.mask
            scores += meets * part.constraint.merit
            if only_places and part.constraint.role in ("in", "near"):
                fame, articles = self._about(part)
                scores += _THE_PLACE * fame * (not found.rest) + _ARTICLE * articles
                meets = meets | (fame > 0) | articles
            mask &= meets
        if words := [word.text for word in (*found.rest, *found.hints)]:
            relevance = self._fulltext.scores(words) * mask
            scores += _TEXT * _scaled(relevance)
            if found.rest and not _narrows(found):
                mask &= relevance > 0
        return mask, scores

    def _about(self, part: Part) -> tuple[Numbers, Mask]:
        """The places that a part names, with 1 for the best known, and the articles that mention them."""
        catalogue = self._catalogue
        rows = [catalogue.row_of[iri] for iri in part.constraint.iris if iri in catalogue.row_of]
        fame = np.zeros(catalogue.size)
        fame[rows] = catalogue.links[rows] + 1
        if not catalogue.is_article.any():
            return _scaled(fame), catalogue.is_article
        return _scaled(fame), catalogue.is_article & self._fulltext.mentioning(part.place_name)

    def _named(self, sentence: Sentence, found: Understanding) -> tuple[str, Numbers]:
        """The Hilton Garden Inn is found by its name, with or without a garden."""
        catalogue = self._catalogue
        for name, places in _possible_names(sentence, found.parts):
            own = [part for part in found.parts if part.start < len(name)]
            if own and not own[0].place_name and sentence.after(len(name)) == 1:
                continue  # "pool" is no name
            # A place that was read as one is already a hit.
            among = (
                catalogue.is_hotel if own and own[0].place_name and not found.rest else ~catalogue.is_article
            )
            scores = _scaled(self._fulltext.named(name) * meeting_all(places, among))
            likeliest = heapq.nlargest(_MOST_NAMESAKES, np.flatnonzero(scores).tolist(), scores.__getitem__)
            # Where every word has a meaning, as in "pool villa", only the whole name counts.
            scores *= _PART_OF_NAME * any(word.start < len(name) for word in found.rest)
            for part in own:
                if part.constraint.role == "facility":
                    scores *= ~catalogue.lacks.having(*catalogue.columns(*part.constraint.iris))
            scores[[row for row in likeliest if self._is_called(row, name)]] = _WHOLE_NAME
            if scores.any():
                return name, scores
        return "", np.zeros(catalogue.size)

    def _is_called(self, row: int, name: str) -> bool:
        names = (self._catalogue.labels[row], *self._other_names.get(row, ()))
        return key(name).removeprefix("the") in (key(each).removeprefix("the") for each in names)

    def _hit(self, row: int, score: float, constraints: list[Constraint], named: bool, snippet: str) -> Hit:
        catalogue = self._catalogue
        met = ["name"] * named + [
            each.how(row) for each in constraints if each.mask[row] and not each.is_vague
        ]
        return Hit(
            catalogue.iris[row],
            catalogue.labels[row],
            catalogue.kind(row),
            catalogue.type_label(row),
            catalogue.location(row),
            catalogue.stars_of(row),
            round(float(score), 4),
            tuple(dict.fromkeys(met)),
            snippet,
        )


def _readable(words: str) -> tuple[str, str]:
    """The words that are read, and those past the limit."""
    text = " ".join(words.encode(errors="replace").decode().split())
    if len(text) <= MOST_CHARACTERS:
        return text, ""
    read = text[: MOST_CHARACTERS + 1].rpartition(" ")[0] or text[:MOST_CHARACTERS]
    return read, text[len(read) :]


def _possible_names(sentence: Sentence, parts: list[Part]) -> Iterator[tuple[str, list[Constraint]]]:
    """All the words, then those before the places that end the sentence, with these places."""
    end, places = len(sentence), list[Constraint]()
    yield sentence.text, places
    for part in reversed(parts):
        if not (part.place_name and sentence.after(part.start) and sentence.after(part.stop) == end):
            return
        end, places = sentence.after(part.start), [*places, part.constraint]
        yield sentence.typed(0, end), places


def _narrows(found: Understanding) -> bool:
    """Whether the constraints say more than "hotel". If not, the other words must be found."""
    return any(not part.constraint.is_vague for part in found.parts)


def _explained(text: str, found: Understanding, ranks_only: bool) -> Iterator[Understood]:
    def joined(words: list[Word]) -> str:
        return " ".join(word.text for word in words)

    for part in sorted(found.parts, key=lambda part: part.start):
        yield part.constraint.explain(text[part.start : part.stop])
    if found.rest:
        meaning = "ranks the hits by their texts" if ranks_only else "looked for in names and texts"
        yield Understood(joined(found.rest), "text", meaning)
    if found.unused:
        yield Understood(joined(found.unused), "unused", "denied, but no facility, type or place")


def _standing(catalogue: Catalogue) -> Numbers:
    """From 0 to 1. All else being equal, well-known places and well-described hotels come first."""
    facts = np.diff(catalogue.stated.matrix.indptr) + np.diff(catalogue.near.matrix.indptr)
    hotels, places = np.log1p(facts), np.log1p(catalogue.links)
    return np.where(catalogue.is_hotel, _scaled(hotels), _scaled(places) / 2)


def _scaled(scores: Numbers) -> Numbers:
    return scores / (scores.max(initial=0) or 1)
