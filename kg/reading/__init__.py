"""From files and Python mappings, as people keep them, to records."""

from kg.reading.duplicates import distinct
from kg.reading.files import read_file
from kg.reading.notes import InputError, Notes
from kg.reading.rows import read_mappings

__all__ = ["InputError", "Notes", "distinct", "read_file", "read_mappings"]
