"""What keeps the checkout a working site, and the layers apart."""

import re
from pathlib import Path

import pytest

from armor_roll.site import generate

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "py/armor_roll"


def folders_with(pattern):
    found = (path for path in PACKAGE.rglob("*.py") if re.search(pattern, path.read_text("utf-8"), re.MULTILINE))
    return {path.relative_to(PACKAGE).parts[0] for path in found}


def test_the_generated_files_are_current():
    stale = [path.name for path, text in generate.current().items() if path.read_text("utf-8") != text]
    assert not stale, "run make page"


def test_only_the_page_touches_the_browser():
    assert folders_with(r"^\s*(from|import) (js|pyscript|pyodide)\b") == {"page"}


FLOORS = (
    "pairs wording jobs safe_json errors chat codec packing scenario dice rules links replays storage library "
    "odds fight imports session page printout site cli"
)


@pytest.mark.parametrize("floor", FLOORS.split())
def test_no_floor_is_imported_from_below(floor):
    imports = rf"^\s*from armor_roll(\.{floor}\b| import .*\b{floor}\b)"
    users = {name.removesuffix(".py") for name in folders_with(imports)}
    assert users <= {*FLOORS.split()[FLOORS.split().index(floor) :], "__main__"}


def test_every_module_has_its_floor():
    assert {path.stem for path in PACKAGE.iterdir() if path.stem[0] != "_"} == {*FLOORS.split(), "py"}


def test_generic_code_names_no_game():
    """But for the readers of old formats, the drawings, and the layout of each game's form."""
    generic = [path for folder in ("fight", "session", "page") for path in (PACKAGE / folder).rglob("*.py")]
    naming = [path for path in generic if re.search(r"rules\.(gurps|cepheus)", path.read_text("utf-8"))]
    assert [
        path.name for path in naming if path.parent.name not in ("old", "art") and not path.name.startswith("layout_")
    ] == []


def test_no_code_selects_on_a_hook_for_tests():
    files = [*(ROOT / "static").glob("*.js"), *(ROOT / "static").glob("*.css"), *PACKAGE.rglob("*.py")]
    assert [path.name for path in files if "[data-testid" in path.read_text("utf-8")] == []
