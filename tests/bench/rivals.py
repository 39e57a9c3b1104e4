"""The pages that ours is timed against."""

import shutil
import zipfile
from pathlib import Path

import icepool

ROOT = Path(__file__).parents[2]
MODULES = ROOT / "node_modules"

STOCK_PAGE = """<!doctype html>
<html data-state="loading"><head><meta charset="utf-8"><title>Stock</title><link rel="icon" href="data:,">
<link rel="stylesheet" href="pyscript/core.css"><script type="module" src="pyscript/core.js"></script></head>
<body><p id="odds"></p>
<script type="py" config='{"interpreter": "./pyodide/pyodide.mjs", "files": {"icepool.zip": "./*"}}'>
from icepool import d6
from pyscript import document
document.getElementById("odds").textContent = str((2 @ d6).mean())
document.documentElement.dataset.state = "ready"
</script></body></html>
"""


def archive(path, *packages):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as files:
        for package in packages:
            for file in package.rglob("*.py"):
                files.write(file, file.relative_to(package.parent))


def stock_page(folder):
    """Current PyScript and Pyodide, as they come. icepool arrives as an archive, which spares it micropip."""
    shutil.copytree(MODULES / "@pyscript/core/dist", folder / "pyscript")
    shutil.copytree(MODULES / "pyodide-stock", folder / "pyodide")
    archive(folder / "icepool.zip", Path(icepool.__file__).parent)
    (folder / "index.html").write_text(STOCK_PAGE)
    return folder


def odds_page(folder):
    """The Pyodide that we ship, with its whole standard library so that icepool runs on it too."""
    shutil.copytree(MODULES / "pyodide", folder / "pyodide")
    archive(folder / "code.zip", Path(icepool.__file__).parent, ROOT / "py/armor_roll", ROOT / "tests")
    (folder / "index.html").write_text("<!doctype html><title>Odds</title>")
    return folder
