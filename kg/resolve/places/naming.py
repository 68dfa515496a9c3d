"""Labels, kinds and ids for the resolved places."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from hashlib import blake2b

from kg.resolve.places.gazetteer import AIRPORT, CITY, PLACE, Site
from kg.resolve.places.lexicon import Name
from kg.resolve.places.reading import Node, Reading, Unlisted

_LONGEST_SLUG = 80
_LONGEST_ACRONYM = 4


@dataclass(slots=True)
class Usage:
    """How the records write one place."""

    names: defaultdict[Name, int] = field(default_factory=lambda: defaultdict(int))
    kinds: defaultdict[str, int] = field(default_factory=lambda: defaultdict(int))
    words: defaultdict[tuple[str, ...], int] = field(default_factory=lambda: defaultdict(int))
    as_landmark: int = 0

    @property
    def labels(self) -> list[str]:
        """The best first: capitalised as a name, then the most used, then the fullest."""
        uses: defaultdict[str, int] = defaultdict(int)
        for name, count in self.names.items():
            uses[name.spelling.label] += count
        return sorted(uses, key=lambda text: (_is_miscased(text), -uses[text], -len(text), text))

    def label_for(self, site: Site) -> str:
        """Few call an airport by its full name, so it takes the one that records mostly use."""
        if site.kind == AIRPORT and sum(self.names.values()) > 1 and not _is_miscased(best := self.labels[0]):
            return best
        return site.label

    @property
    def kind(self) -> str:
        # Other records' votes must not turn a town, which has places inside it, into a part of one.
        if CITY in self.kinds:
            return CITY
        return min(self.kinds, key=lambda kind: (-self.kinds[kind], kind), default=PLACE)

    @property
    def slug(self) -> str:
        words = min(self.words, key=lambda words: (-self.words[words], words))
        return "-".join(words)[:_LONGEST_SLUG].rstrip("-")


def _is_miscased(text: str) -> bool:
    return text.islower() or (text.isupper() and len(text) > _LONGEST_ACRONYM)


def gather_usage(readings: list[Reading]) -> dict[Node, Usage]:
    usage: defaultdict[Node, Usage] = defaultdict(Usage)
    counts = Counter((m.place, m.name, m.kind, m.role) for r in readings for m in r.mentions)
    for (place, name, kind, role), count in counts.items():
        if place:
            uses = usage[place]
            uses.names[name] += count
            is_scoped = name.is_quarter and isinstance(place, Unlisted) and place.is_local
            uses.words[tuple(name.qualifier.split()) if is_scoped else name.spelling.words] += count
            uses.as_landmark += count if role == "near" else 0
            if kind:
                uses.kinds[kind] += count
    return dict(usage)


def assign_ids(usage: dict[Node, Usage]) -> dict[Unlisted, str]:
    """A distinctive name is its own id while it has no namesake. Other ids end in their scope's."""
    slugs = {place: uses.slug for place, uses in usage.items() if isinstance(place, Unlisted)}
    namesakes = Counter(slug for place, slug in slugs.items() if not place.is_local)
    taken = {site.id for place in usage if isinstance(place, Site) for site in place.lineage()}
    ids: dict[Unlisted, str] = {}
    for place in sorted(slugs, key=lambda place: place.is_local):
        wanted, scope = slugs[place], place.scope
        if isinstance(scope, str):
            wanted += "-" + blake2b(scope.encode(errors="replace"), digest_size=4).hexdigest()
        elif scope and (place.is_local or namesakes[wanted] > 1):
            wanted += "-" + (scope.id if isinstance(scope, Site) else ids[scope])
        place_id, copies = wanted, 1
        while place_id in taken:
            copies += 1
            place_id = f"{wanted}--{copies}"
        taken.add(place_id)
        ids[place] = place_id
    return ids
