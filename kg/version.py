"""The release. Derived files are tied to it, so a new release makes them again from the records."""

VERSION = "0.1.0"
