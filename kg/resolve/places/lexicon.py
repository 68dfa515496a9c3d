"""Everything that can be told about a name without knowing where it was said."""

from dataclasses import dataclass

from kg.resolve.names import fold
from kg.resolve.places import words as lists
from kg.resolve.places.airports import airports_named
from kg.resolve.places.gazetteer import DISTRICT, STREET, Gazetteer, Site, compact
from kg.resolve.places.spelling import Spelling, is_common, spell, without_possessive
from ontology.vocabulary import Vocabulary

LARGE_TOWN = 100_000


@dataclass(frozen=True, slots=True, eq=False)
class Name:
    """A name with all that it might stand for. There is one object for each way of writing it."""

    spelling: Spelling
    kind: str | None
    towns: tuple[Site, ...]
    """Those that it is the main name of, then those that it is another name of; each the largest first."""
    main_towns: tuple[Site, ...]
    regions: tuple[Site, ...]
    country: Site | None
    airports: tuple[Site, ...]
    namesakes: tuple[Site, ...]
    """Towns that it is called after: Pattaya for "South Pattaya", London for "London Road"."""
    qualifier: str
    """The rest of such a name: "south", "road"."""

    @property
    def is_listed(self) -> bool:
        return bool(self.towns or self.regions or self.country)

    @property
    def is_part_of_town(self) -> bool:
        return self.qualifier in lists.PARTS_OF_TOWN and bool(self.namesakes)


class Lexicon:
    def __init__(self, gazetteer: Gazetteer, vocabulary: Vocabulary) -> None:
        self.gazetteer = gazetteer
        self._vocabulary = vocabulary
        self._names: dict[str, Name | None] = {}

    def __getitem__(self, text: str) -> Name | None:
        if text not in self._names:
            spelling = spell(text)
            self._names[text] = self._look_up(spelling) if spelling else None
        return self._names[text]

    def _look_up(self, spelling: Spelling) -> Name:
        gazetteer, words = self.gazetteer, spelling.words
        kind = self._vocabulary.place_kind(spelling.label)
        written = (without_possessive(spelling.label), spelling.label)
        forms = list(dict.fromkeys(("".join(words), *(compact(fold(form)) for form in written))))
        towns = [town for form in forms for town in gazetteer.towns_named(form)]
        main = [town for town in towns if compact(town.label) in forms]
        if kind == DISTRICT and not spelling.proper:
            towns = main = []
        elif not spelling.proper or kind not in (None, DISTRICT):
            # GeoNames files "Patong Beach" under the town, and nicknames such as "Garden City" too.
            towns = main
        namesakes, qualifier = self._namesakes(words)
        return Name(
            spelling=spelling,
            kind=DISTRICT if namesakes and qualifier in lists.PARTS_OF_TOWN else kind,
            towns=tuple(dict.fromkeys(main + towns)),
            main_towns=tuple(dict.fromkeys(main)),
            regions=self._regions_named(spelling, forms),
            country=next(filter(None, map(gazetteer.countries.get, forms)), None),
            airports=tuple(airports_named(spelling)) if "airport" in words and kind != STREET else (),
            namesakes=namesakes,
            qualifier=qualifier,
        )

    def _regions_named(self, spelling: Spelling, forms: list[str]) -> tuple[Site, ...]:
        if len(forms[-1]) == 2 and spelling.label.isupper():
            forms = [forms[-1].upper()]
        elif not lists.REGION_WORDS.isdisjoint(spelling.words):
            forms = [
                *forms,
                "".join(word for word in spelling.words if word not in {"of", *lists.REGION_WORDS}),
            ]
        regions = (region for form in forms if form for region in self.gazetteer.regions_named(form))
        return tuple(dict.fromkeys(regions))

    def _namesakes(self, words: tuple[str, ...]) -> tuple[tuple[Site, ...], str]:
        """The towns that the name starts or ends with, where the rest of it is common words."""
        splits = [(words[:cut], words[cut:]) for cut in range(1, min(len(words), 6))]
        for town, rest in splits[::-1] + [(tail, head) for head, tail in splits]:
            if all(map(is_common, rest)) and not all(map(is_common, town)):
                form = "".join(town)
                named = self.gazetteer.towns_named(form)
                towns = tuple(t for t in named if t.population >= LARGE_TOWN or compact(t.label) == form)
                if towns:
                    return towns, " ".join(word for word in rest if word != "of")
        return (), ""
