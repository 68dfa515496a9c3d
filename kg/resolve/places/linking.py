"""Choosing the gazetteer entry that a name means in a record's vicinity."""

from functools import cache

from kg.resolve.places.gazetteer import STREET, Gazetteer, Site, km
from kg.resolve.places.lexicon import LARGE_TOWN, Name
from kg.resolve.places.reading import Reading
from kg.resolve.places.vicinity import SAME_AREA_KM

DAY_TRIP_KM = 150
_METROPOLIS = 500_000


def link_to_gazetteer(readings: list[Reading], gazetteer: Gazetteer) -> None:
    """Sets the place of each mention that is listed, and drops those that cannot be true."""
    entry = cache(_entry)
    for reading in readings:
        kept = []
        for mention in reading.mentions:
            name, is_near = mention.name, mention.role == "near"
            if mention.place is None and mention.kind != STREET and (name.is_listed or name.airports):
                mention.place = entry(name, is_near, reading.vicinity, reading.country)
                if mention.place is None and _is_elsewhere(name, mention.role, reading):
                    continue
            kept.append(mention)
        reading.mentions = kept
        countries = {m.place.country for m in reading.own if isinstance(m.place, Site)}
        if reading.country is None and len(countries) == 1:
            reading.country = gazetteer.countries.get(countries.pop())


def _entry(name: Name, is_near: bool, vicinity: Site | None, country: Site | None) -> Site | None:
    code = country.country if country else vicinity.country if vicinity else None
    if name.country and name.country.country == code:
        return name.country
    if vicinity and (site := _within_reach(name, is_near, vicinity, None if is_near else code)):
        return site
    regions = [region for region in name.regions if code in (None, region.country)]
    if vicinity and not is_near:
        regions = [region for region in regions if _may_hold(region, vicinity)]
    if name.country and (code is None or (is_near and not regions)):
        return None if regions and len(name.spelling.words) == 1 and name.main_towns else name.country
    if len(regions) == 1 and (code or not name.main_towns):
        return regions[0]
    return _metropolis(name) if is_near else None


def _within_reach(name: Name, is_near: bool, vicinity: Site, country: str | None) -> Site | None:
    if name.airports:
        for reach in (SAME_AREA_KM, DAY_TRIP_KM):
            if airports := [airport for airport in name.airports if km(airport, vicinity) <= reach]:
                return airports[0] if len(airports) == 1 else None
    for town in name.towns:
        is_known_afar = is_near and town in name.main_towns and name.spelling.proper
        if country in (None, town.country) and km(town, vicinity) <= (
            DAY_TRIP_KM if is_known_afar else SAME_AREA_KM
        ):
            return town
    return None


def _may_hold(region: Site, vicinity: Site) -> bool:
    """State names and codes mean many things ("LA", "Washington"), so the vicinity must bear them out."""
    return region.geonames_id is None or not vicinity.population or region in vicinity.lineage()


def _metropolis(name: Name) -> Site | None:
    town = name.main_towns[0] if name.main_towns and name.spelling.proper else None
    return town if town and town.population >= 10 * LARGE_TOWN else None


def _is_elsewhere(name: Name, role: str, reading: Reading) -> bool:
    """A record in Chicago is not also in New York, Texas or France, whatever was extracted."""
    here = reading.vicinity or reading.country
    if role == "near" or here is None:
        return role == "country"
    if name.country or role == "country" or any(region.country == here.country for region in name.regions):
        return role != "city"
    is_far_city = any(t.population >= _METROPOLIS and t.country == here.country for t in name.main_towns)
    return is_far_city and role != "city" and reading.vicinity is not None
