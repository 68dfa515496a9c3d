"""What a command did."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kg.reading import Notes


@dataclass(slots=True)
class Summary:
    read: int = 0
    """Records that `extract` read."""
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    removed: int = 0
    blank: int = 0
    """Rows skipped because they have neither a name nor a text."""
    repeated: int = 0
    without_text: int = 0
    not_english: int = 0
    """Texts passed over because of their language."""
    extracted: int = 0
    """Texts that the model read; it never reads an unchanged one again."""
    warnings: list[str] = field(default_factory=list)

    def take(self, notes: "Notes") -> None:
        self.blank, self.repeated = notes.blank, notes.repeated
        self.warnings += notes.warnings
        if notes.more_warnings:
            self.warnings.append(f"and {notes.more_warnings:,} more like these")
        for source, columns in notes.unused_columns.items():
            if columns:
                names = ", ".join(sorted(columns))
                self.warnings.append(f"{source}: columns not used: {names}; --column FIELD=COLUMN maps one")

    def __str__(self) -> str:
        counts = (
            (self.read, "read"),
            (self.added, "added"),
            (self.updated, "updated"),
            (self.unchanged, "unchanged"),
            (self.removed, "removed"),
            (self.without_text, "without text"),
            (self.blank, "blank and skipped"),
            (self.repeated, "repeated and skipped"),
        )
        records = ", ".join(f"{count:,} {what}" for count, what in counts if count) or "none"
        foreign = f", {self.not_english:,} not in English and passed over" if self.not_english else ""
        return f"Records: {records}. Texts: {self.extracted:,} extracted{foreign}."
