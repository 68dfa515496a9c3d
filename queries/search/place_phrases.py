"""Finds the places in a search: "in bangkok", "near the airport", "within 1 km of Wat Arun"."""

from dataclasses import dataclass, replace

from queries.search import wording
from queries.search.catalogue import Catalogue
from queries.search.constraints import Constraint, Constraints
from queries.search.fulltext import FullText
from queries.search.lexicon import Lexicon
from queries.search.nearness import Limit
from queries.search.sentence import Sentence

_WALK = Limit.of_time(15, "walking")
_LEAST_SHARE_THERE = 0.25


@dataclass(frozen=True, slots=True)
class Cue:
    """The words that announce a place."""

    end: int
    near: bool
    limit: Limit | None = None
    away: bool = False


@dataclass(frozen=True, slots=True)
class PlacePhrase:
    end: int
    constraint: Constraint
    name: str


def cue_at(sentence: Sentence, at: int) -> Cue | None:
    start, lowered = sentence.start(at), sentence.lowered
    if (measured := _limit_at(sentence, at)) and sentence.key(measured.end) in ("of", "from", "to"):
        return replace(measured, end=measured.end + 1)
    if away := wording.AWAY.match(lowered, start):
        return Cue(sentence.after(away.end()), True, away=True)
    if near := wording.NEAR.match(lowered, start):
        return Cue(sentence.after(near.end()), True)
    return Cue(at + 1, False) if wording.INSIDE.match(lowered, start) else None


def _limit_at(sentence: Sentence, at: int) -> Cue | None:
    """Reads "within 1 km", "a 5 minute walk" and "walking distance"."""
    lowered = sentence.lowered
    if walkable := wording.WALKABLE.match(lowered, sentence.start(at)):
        return Cue(sentence.after(walkable.end()), True, _WALK)
    for distance in sentence.reading.distances:
        lead = wording.BEFORE_LIMIT.search(lowered, 0, distance.start)
        if at == sentence.after(lead.start() if lead else distance.start):
            tail = wording.AFTER_LIMIT.match(lowered, distance.stop)
            return Cue(sentence.after(tail.end() if tail else distance.stop), True, distance.limit)
    return None


def _later_limit(sentence: Sentence, end: int, cue: Cue) -> tuple[int, Limit | None]:
    """In "near the zoo, within 1 km" the limit follows the place."""
    later = _limit_at(sentence, end)
    if later and not cue.limit and not cue_at(sentence, end) and sentence.phrase_end(later.end) == later.end:
        return later.end, later.limit
    return end, cue.limit


@dataclass(frozen=True, slots=True)
class PlacePhrases:
    catalogue: Catalogue
    lexicon: Lexicon
    constraints: Constraints
    fulltext: FullText

    def announced(self, sentence: Sentence, cue: Cue, repeated: bool = False) -> PlacePhrase | None:
        """`repeated`: the cue is an earlier one, carried over "and" or "or", so it may announce nothing."""
        indefinite = sentence.key(cue.end) in ("a", "an", "any")
        at = cue.end + (indefinite or sentence.key(cue.end) == "the")
        if at >= len(sentence):
            return None
        whole, looks_named = self._extent(sentence, at)
        may_be_name = not (indefinite or repeated or self.lexicon.facility(sentence, at)[0] >= whole)
        kind_end, kind = sentence.longest(at, self.lexicon.place_kinds)
        end, places = (at, None) if indefinite else sentence.longest(at, self.lexicon.places)
        is_doubtful = repeated or (at > cue.end and end < whole)  # "in the old town"
        if places and is_doubtful and not self._is_name(sentence, at, end, places):
            end, places = at, None
        # A part of a name is enough, and "Boston airport" is not Boston.
        goes_on = not places or sentence.key(whole - 1) in self.lexicon.place_kinds
        is_partial = may_be_name and goes_on and whole > max(end, kind_end) and (looks_named or cue.near)
        if is_partial and (guess := self.lexicon.guess_place(sentence.typed(at, whole))):
            end, places = whole, guess

        if kind and kind_end >= end and (cue.near or at > cue.end) and not (looks_named and whole > kind_end):
            after, limit = _later_limit(sentence, kind_end, cue)
            return PlacePhrase(after, self.constraints.near_any(kind, limit), sentence.typed(at, kind_end))
        if places and cue.near:
            after, limit = _later_limit(sentence, end, cue)
            return PlacePhrase(after, self.constraints.near(places, limit), sentence.typed(at, end))
        if places:
            return PlacePhrase(end, self.constraints.inside(places), sentence.typed(at, end))
        is_unknown = sentence.is_capitalised(at) or cue.limit or (looks_named and at == cue.end)
        if may_be_name and is_unknown and not self._ends_with_town(sentence, at, whole):
            return PlacePhrase(whole, self._unknown(name := sentence.typed(at, whole)), name)
        return None

    def bare(self, sentence: Sentence, at: int) -> tuple[int, list[int] | None]:
        """The end of a place's name that nothing announces, and the places of that name."""
        end, places = sentence.longest(at, self.lexicon.places)
        return (end, places) if places and self._is_name(sentence, at, end, places) else (at, None)

    def _extent(self, sentence: Sentence, at: int) -> tuple[int, bool]:
        """Where the name that starts here would end, and whether it looks like one."""
        for span in sentence.reading.spans:
            if not span.facility and span.start <= sentence.start(at) < span.stop:
                return sentence.after(span.stop), True
        end = max(sentence.phrase_end(at), at + 1)
        if not sentence.is_capitalised(at):
            return end, False
        return next((each for each in range(at, end) if not sentence.is_capitalised(each)), end), True

    def _is_name(self, sentence: Sentence, at: int, end: int, places: list[int]) -> bool:
        """Nice is a town, but few of the hotels whose texts say "nice" are there."""
        if all(word.is_filler for word in sentence.words[at:end]):
            return False
        if end - at == len(sentence) or sentence.is_capitalised(at):
            return True
        catalogue = self.catalogue
        users = self.fulltext.mentioning(sentence.typed(at, end)) & catalogue.is_hotel
        there = catalogue.located.having(*places) | catalogue.near.having(*places)
        return bool((users & there).sum() >= _LEAST_SHARE_THERE * users.sum())

    def _ends_with_town(self, sentence: Sentence, at: int, end: int) -> bool:
        """As "central Bangkok" does."""
        found = (sentence.longest(each, self.lexicon.places) for each in range(at + 1, end))
        return any(
            places and stop == end and self.catalogue.is_a(places[0], "City", "Region", "Country")
            for stop, places in found
        )

    def _unknown(self, name: str) -> Constraint:
        meaning = "the graph has no such place, so only texts that name it are shown"
        return Constraint(
            "unknown place", meaning, (), self.fulltext.mentioning(name), lambda _: f"mentions {name}"
        )
