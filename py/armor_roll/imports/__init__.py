"""Characters from other programs' files. The page loads this folder only when it is needed."""

from typing import Any

from armor_roll.imports.cepheus import read_cepheus
from armor_roll.imports.gcs import read_gcs
from armor_roll.imports.report import Imported, one_line


def read_character(document: dict[str, Any] | str, file_name: str = "") -> Imported:
    """`document` is what `files.open_file` gave, or pasted text. A character with no name takes the file's."""
    stand_in = one_line(file_name) or "Unnamed"
    return read_cepheus(document, stand_in) if isinstance(document, str) else read_gcs(document, stand_in)
