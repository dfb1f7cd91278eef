"""TEMPORARY: the old home of these names."""

from bioenv.tables.export import as_text
from bioenv.tables.readings import Reading, readings

__all__ = ["Reading", "as_text", "readings"]
