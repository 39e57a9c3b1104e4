"""Characters from other programs' files. The page loads this folder only when it is needed."""

from typing import Any

from armor_roll.imports.cepheus import read_cepheus
from armor_roll.imports.gcs import read_gcs
from armor_roll.imports.report import Imported


def read_character(document: dict[str, Any] | str) -> Imported:
    """`document` is what `files.open_file` gave, or pasted text."""
    return read_cepheus(document) if isinstance(document, str) else read_gcs(document)
