"""Reads a search from left to right. The longest name wins, and the words before it say how it is meant."""

from dataclasses import dataclass, field, replace

from ontology.schema import SG
from queries.search import wording
from queries.search.constraints import Constraint, either, opposite
from queries.search.place_phrases import Cue, PlacePhrases, cue_at
from queries.search.sentence import Sentence, Word

_ANY_ACCOMMODATION = (SG + "Accommodation", SG + "Hotel")
_CONJUNCTIONS = ("and", "or", "nor")
_MOST_WORDS_AFTER_FEE = 3


@dataclass(frozen=True, slots=True)
class Part:
    start: int
    stop: int
    constraint: Constraint
    place_name: str = ""


@dataclass(slots=True)
class Understanding:
    parts: list[Part] = field(default_factory=list)
    rest: list[Word] = field(default_factory=list)
    """For full text."""
    hints: list[Word] = field(default_factory=list)
    """Words that say more than their constraint does, such as "cottage". They only rank."""
    unused: list[Word] = field(default_factory=list)
    """Denied, but naming nothing that could be left out."""


class Parser:
    """For one sentence. Each step returns the number of the next word to read."""

    def __init__(self, sentence: Sentence, places: PlacePhrases) -> None:
        self._sentence, self._places = sentence, places
        self._lexicon, self._make = places.lexicon, places.constraints
        self._found = Understanding()
        self._denial: int | None = None
        """The word, such as "without", that denies what comes next."""
        self._cue: Cue | None = None
        """That of the place just read."""
        self._kinds: list[tuple[list[Word], str]] = []

    def parse(self) -> Understanding:
        at, found = 0, self._found
        while at < len(self._sentence):
            at = self._step(at)
        # "Museums in Paris" asks for museums; "lake view" and "hotel with a park" do not.
        about_places = not found.rest and len(self._kinds) == 1 and all(p.place_name for p in found.parts)
        for words, cls in self._kinds:
            if about_places:
                self._add(words[0].start, words[-1].stop, self._make.type(cls))
            (found.hints if about_places else found.rest).extend(words)
        found.rest.sort(key=lambda word: word.start)
        return found

    def _step(self, at: int) -> int:
        sentence, start = self._sentence, self._sentence.start(at)
        last_cue, self._cue = self._cue, None
        if sentence.key(at) in _CONJUNCTIONS:
            return (last_cue and self._place(at + 1, replace(last_cue, end=at + 1), repeated=True)) or at + 1
        if sentence.key(at) in ("with", "but") or not sentence.is_unbroken(at - 1, at + 1):
            self._denial = None
        if stars := wording.stars_at(sentence.lowered, start):
            return self._add(start, stars[0], self._make.stars(*stars[1:]))
        if (cue := cue_at(sentence, at)) and self._lexicon.facility(sentence, at)[
            0
        ] <= cue.end:  # "in-room safe"
            self._denial = at if cue.away else self._denial
            if after := self._place(at, cue):
                return after
            if cue.near and not cue.limit:
                return self._surroundings(cue.end)
        if denial := wording.NEGATION.match(sentence.lowered, start):
            self._denial = at
            return sentence.after(denial.end())
        return self._priced(at) or self._name(at) or self._paraphrase(at) or self._leave(at, at + 1)

    def _place(self, at: int, cue: Cue, repeated: bool = False) -> int | None:
        sentence = self._sentence
        if not (phrase := self._places.announced(sentence, cue, repeated)):
            return None
        self._cue = cue
        return self._add(sentence.start(at), sentence.stop(phrase.end), phrase.constraint, phrase.name)

    def _surroundings(self, at: int) -> int:
        """To be near restaurants and bars is not to have them."""
        sentence = self._sentence
        at += sentence.key(at) in ("a", "the", "good", "great")
        end = self._lexicon.facility(sentence, at)[0]
        if end == at:
            return at
        self._leave(at, end)
        return self._surroundings(end + 1) if sentence.key(end) in _CONJUNCTIONS else end

    def _priced(self, at: int) -> int | None:
        """Reads "free parking" and "free fast Wi-Fi"."""
        sentence = self._sentence
        if (free := wording.FREE_BEFORE.get(sentence.key(at))) is None:
            return None
        for name in range(at + 1, min(at + 1 + _MOST_WORDS_AFTER_FEE, len(sentence))):
            end, facility = self._lexicon.facility(sentence, name)
            if facility and sentence.is_unbroken(at, end):
                self._found.hints += sentence.words[at + 1 : name]
                return self._facility(sentence.start(at), name, end, facility, free)
            if sentence.words[name].is_filler and sentence.key(name) != "on":  # "free on-site parking"
                break
        return None

    def _name(self, at: int) -> int | None:
        """Of equally long names, a theme beats a type, that a facility, and so on down."""
        sentence, lexicon, make = self._sentence, self._lexicon, self._make
        theme_end, theme = sentence.longest(at, lexicon.themes)
        if theme_end == at + 1 and not sentence.longest(theme_end, lexicon.types)[1]:
            theme_end, theme = at, None  # "beach" is a theme only in "beach hotel"
        type_end, cls = sentence.longest(at, lexicon.types)
        facility_end, facility = lexicon.facility(sentence, at)
        kind_end, kind = sentence.longest(at, lexicon.place_kinds)
        place_end, places = self._places.bare(sentence, at)
        end = max(theme_end, type_end, facility_end, kind_end, place_end)
        words, start, stop = sentence.words[at:end], sentence.start(at), sentence.stop(end)
        if theme and theme_end == end:
            return self._add(start, stop, make.type(theme))
        if cls and type_end == end:
            self._found.hints += [word for word in words if not lexicon.is_label(word, cls)]
            return self._add(start, stop, self._type(cls, sentence.typed(at, end)))
        if facility and facility_end == end:
            return self._facility(start, at, end, facility, None)
        if kind and kind_end == end and self._denial is None:
            self._kinds.append((words, kind))
            return end
        if places and place_end == end:
            return self._add(start, stop, make.at(places), sentence.typed(at, end))
        return None

    def _type(self, cls: str, name: str) -> Constraint:
        if self._denial is not None:
            return self._make.type(cls)
        if cls in _ANY_ACCOMMODATION:
            return self._make.any_accommodation(cls)
        return self._make.type_or_called(cls, name, self._places.fulltext.mentioning(name))

    def _paraphrase(self, at: int) -> int | None:
        """A facility that the model recognises and the vocabulary has no word for."""
        sentence = self._sentence
        for span in sentence.reading.spans:
            if span.facility and span.start == sentence.start(at):
                end = sentence.after(span.stop)
                words = sentence.words[at:end]
                if not any(self._lexicon.is_facility_word(word) for word in words):
                    self._found.hints += words
                    return self._facility(span.start, at, end, span.facility, None)
        return None

    def _facility(self, start: int, at: int, end: int, cls: str, free: bool | None) -> int:
        sentence = self._sentence
        stop = sentence.stop(end + (sentence.key(end) in wording.AFTER_FACILITY))
        if included := wording.FREE_AFTER.match(sentence.lowered, stop):
            free, stop = True, included.end()
        if self._denial is not None:
            return self._add(start, stop, self._make.without(cls, free))
        ideal = self._lexicon.vocabulary.facility_class(sentence.typed(at, end), cls)
        return self._add(start, stop, self._make.facility(cls, free, ideal))

    def _leave(self, at: int, end: int) -> int:
        words = [word for word in self._sentence.words[at:end] if not word.is_filler]
        (self._found.rest if self._denial is None else self._found.unused).extend(words)
        before_type = self._sentence.longest(end, self._lexicon.types)[1]  # a no-frills hostel is a hostel
        if words and (before_type or self._sentence.phrase_end(at) <= end):
            self._end_denial(end)
        return end

    def _add(self, start: int, stop: int, constraint: Constraint, place_name: str = "") -> int:
        sentence, parts = self._sentence, self._found.parts
        if self._denial is not None:
            if not parts or parts[-1].stop <= sentence.start(self._denial):
                start = sentence.start(self._denial)
            constraint = constraint if constraint.role == "without" else opposite(constraint)
        elif parts and wording.ALTERNATIVE.fullmatch(sentence.lowered, parts[-1].stop, start):
            last = parts.pop()
            start, constraint = last.start, either(last.constraint, constraint)
        parts.append(Part(start, stop, constraint, place_name))
        self._end_denial(after := sentence.after(stop))
        return after

    def _end_denial(self, at: int) -> None:
        """It goes on in "no bar or pool" and "without a bar and a pool", not in "no bar and Wi-Fi"."""
        if self._denial is not None:
            is_without = self._sentence.key(self._denial) == "without"
            if self._sentence.key(at) not in (_CONJUNCTIONS if is_without else ("or", "nor")):
                self._denial = None
