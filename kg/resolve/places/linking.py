"""Choosing the gazetteer entry that a name means in a record's vicinity."""

from functools import cache

from kg.resolve.places.gazetteer import STREET, Gazetteer, Site, compact, km
from kg.resolve.places.lexicon import LARGE_TOWN, METROPOLIS, WORLD_CITY, Name
from kg.resolve.places.reading import Reading, Role
from kg.resolve.places.vicinity import SAME_AREA_KM

DAY_TRIP_KM = 150
_ALIKE = 0.8


def link_to_gazetteer(readings: list[Reading], gazetteer: Gazetteer) -> None:
    """Sets the place of each mention that is listed, and drops those that cannot be true."""
    entry = cache(_entry)
    for reading in readings:
        kept = []
        for mention in reading.mentions:
            name = mention.name
            if mention.place is None and mention.kind != STREET and (name.is_listed or name.airports):
                mention.place = entry(name, mention.role, reading.vicinity, reading.country)
                if mention.place is None and _is_elsewhere(name, mention.role, reading):
                    continue
            kept.append(mention)
        reading.keep(kept)
        countries = {m.place.country for m in reading.own if isinstance(m.place, Site)}
        if reading.country is None and len(countries) == 1:
            reading.country = gazetteer.countries.get(countries.pop())


def _entry(name: Name, role: Role, vicinity: Site | None, country: Site | None) -> Site | None:
    is_near = role == "near"
    code = country.country if country else vicinity.country if vicinity else None
    if name.country and name.country.country == code:
        # Singapore is a city as well, and streets and districts need one to belong to.
        cities = (
            t for t in name.main_towns if t.country == code and (role == "city" or t.population >= METROPOLIS)
        )
        return next(cities, name.country)
    if name.spelling.code and len(name.airports) == 1:
        return name.airports[0]
    if vicinity and (site := _within_reach(name, role, vicinity, None if is_near else code)):
        return site
    regions = [region for region in name.regions if code in (None, region.country)]
    if vicinity and not is_near:
        regions = [region for region in regions if _may_hold(region, vicinity)]
    if name.country and (code is None or (is_near and not regions)):
        return name.country
    if len(regions) == 1 and (
        code or (name.is_mainly_an_area and name.spelling.proper and len(name.spelling.label) > 2)
    ):
        return regions[0]
    return _metropolis(name) if is_near else None


def _within_reach(name: Name, role: Role, vicinity: Site, country: str | None) -> Site | None:
    for reach in (SAME_AREA_KM, DAY_TRIP_KM):
        if airports := [airport for airport in name.airports if km(airport, vicinity) <= reach]:
            return airports[0] if len(airports) == 1 else None
    for town in name.towns:
        is_main_name = town in name.main_towns
        reach = DAY_TRIP_KM if role == "near" and is_main_name and name.spelling.proper else SAME_AREA_KM
        is_in_reach = country in (None, town.country) and km(town, vicinity) <= reach
        if is_in_reach and (is_main_name or _goes_by(town, name, role, vicinity)):
            return town
    return None


def _goes_by(town: Site, name: Name, role: Role, vicinity: Site) -> bool:
    """A town's other names include those of its sights and stations, which is what a text would mean."""
    if role not in ("located", "near") or town.population >= 2 * METROPOLIS:
        return True
    written, listed = "".join(name.spelling.words), compact(town.label)
    is_large = town.population >= LARGE_TOWN
    if (role == "located" and (is_large or town is vicinity)) or (is_large and written in listed):
        return True
    return name.likeness(town) >= _ALIKE


def _may_hold(region: Site, vicinity: Site) -> bool:
    """State names and codes mean many things ("LA", "Washington"), so the vicinity must bear them out."""
    return region.geonames_id is None or not vicinity.population or region in vicinity.lineage()


def _metropolis(name: Name) -> Site | None:
    town = name.main_towns[0] if name.main_towns and name.spelling.proper else None
    return town if town and town.population >= METROPOLIS else None


def _is_elsewhere(name: Name, role: Role, reading: Reading) -> bool:
    """A record in Chicago is not also in New York, Texas or France, whatever was extracted."""
    here = reading.vicinity or reading.country
    if role == "near" or here is None:
        return role == "country"
    if name.country or role == "country" or any(region.country == here.country for region in name.regions):
        return role != "city"
    is_far_city = any(
        town.population >= METROPOLIS
        if town.country == here.country
        else town.population >= WORLD_CITY and role == "located" and bool(name.spelling.proper)
        for town in name.main_towns
    )
    return is_far_city and role != "city" and reading.vicinity is not None
