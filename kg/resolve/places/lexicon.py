"""Everything that can be told about a name without knowing where it was said."""

from dataclasses import dataclass
from difflib import SequenceMatcher

from kg.resolve.places import words as lists
from kg.resolve.places.airports import airports_named
from kg.resolve.places.gazetteer import DISTRICT, REGION, STREET, Gazetteer, Site, compact
from kg.resolve.places.spelling import Spelling, is_common, spell
from ontology.vocabulary import Vocabulary

LARGE_TOWN = 100_000
METROPOLIS = 500_000
WORLD_CITY = 2_000_000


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
    def areas(self) -> tuple[Site, ...]:
        return (*self.regions, self.country) if self.country else self.regions

    @property
    def is_mainly_an_area(self) -> bool:
        """True of "Bali" and "Ontario", whose namesake towns are smaller and in other countries."""
        countries = {area.country for area in self.areas}
        rivals = (town for town in self.towns if town.population >= METROPOLIS or town.country in countries)
        return bool(countries) and not any(rivals)

    @property
    def is_well_known(self) -> bool:
        return bool(self.regions or self.country) or any(
            town.population >= (LARGE_TOWN if town in self.main_towns else METROPOLIS) for town in self.towns
        )

    @property
    def is_part_of_town(self) -> bool:
        return self.kind == DISTRICT and bool(self.namesakes) and _names_a_part(self.qualifier)

    @property
    def is_quarter(self) -> bool:
        """True of "Downtown Boston", which is the "Downtown" of Boston."""
        return self.qualifier in lists.QUARTERS

    def likeness(self, town: Site) -> float:
        """From 0 to 1, how much it is spelt like the town's main name."""
        return SequenceMatcher(None, "".join(self.spelling.words), compact(town.label)).ratio()


def large_towns_called(form: str, gazetteer: Gazetteer) -> list[Site]:
    towns = gazetteer.towns_named(form)
    return [town for town in towns if town.population >= LARGE_TOWN and compact(town.label) == form]


def _names_a_part(qualifier: str) -> bool:
    return qualifier in lists.PARTS_OF_TOWN or qualifier.endswith("arrondissement")


def _forms(spelling: Spelling) -> list[str]:
    """The ways in which the gazetteer may have the name. Codes are looked up in upper case."""
    label, words = spelling.label, spelling.words
    forms = ["".join(words), compact(label)]
    if "saint" in words:
        forms.append(forms[0].replace("saint", "st"))
    if label.endswith(("'s", "’s")):
        forms.append(compact(label[:-2]))
    if label.isupper() and len(forms[1]) <= 3:
        forms.append(forms[1].upper())
    return list(dict.fromkeys(forms))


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
        forms = _forms(spelling)
        regions = self._regions_named(spelling, forms)
        towns = [town for form in forms for town in gazetteer.towns_named(form)]
        main = [town for town in towns if compact(town.label) in forms]
        if not towns and spelling.proper and words[-1] == "city":
            towns = main = large_towns_called("".join(words[:-1]), gazetteer)
        if regions:
            towns = [town for town in towns if town.population >= METROPOLIS]
        if kind == DISTRICT and not spelling.proper:
            towns = main = []
        elif not spelling.proper or kind not in (None, DISTRICT):
            # GeoNames files "Patong Beach" under the town, and nicknames such as "Garden City" too.
            towns = main
        namesakes, qualifier = self._namesakes(words)
        # "North Berwick" and "West Kirby" are towns of their own; only a large town is divided like that.
        is_divided = qualifier in lists.QUARTERS or any(town.population >= LARGE_TOWN for town in namesakes)
        if is_divided and _names_a_part(qualifier):
            kind = DISTRICT
        elif kind is None and words[-1].endswith("shire"):
            kind = REGION
        return Name(
            spelling=spelling,
            kind=kind,
            towns=tuple(dict.fromkeys(main + towns)),
            main_towns=tuple(dict.fromkeys(main)),
            regions=regions,
            country=next(filter(None, map(gazetteer.countries.get, filter(str.islower, forms))), None),
            airports=tuple(airports_named(spelling)) if "airport" in words and kind != STREET else (),
            namesakes=namesakes,
            qualifier=qualifier,
        )

    def _regions_named(self, spelling: Spelling, forms: list[str]) -> tuple[Site, ...]:
        if not lists.REGION_WORDS.isdisjoint(spelling.words):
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
