"""Where the site's own files and its pinned npm packages are."""

import hashlib
import os
import shutil
import subprocess
import tempfile
import tomllib
from pathlib import Path

from armor_roll.errors import InputError

PACKAGE = Path(__file__).resolve().parents[1]
_OLDEST_NODE = 20


def web_root() -> Path:
    """The folder with index.html. The checkout comes first, as an editable install's packaged copy goes stale."""
    checkout = PACKAGE.parents[1]
    return checkout if (checkout / "pyscript.toml").is_file() else PACKAGE / "site" / "web"


def shipped_python() -> list[str]:
    """The page's Python files, as pyscript.toml lists them: paths that start with `armor_roll/`."""
    files: list[str] = tomllib.loads((web_root() / "pyscript.toml").read_text("utf-8"))["fetch"][0]["files"]
    return files


def cache() -> Path:
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "armor-roll"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def fingerprint(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(each).digest() for each in contents)).hexdigest()[:10]


def run(program: str, *arguments: str | Path, folder: Path | None = None) -> str:
    """Run Node or npm."""
    path = shutil.which(program)
    if not path:
        raise InputError(f"Building the site needs Node {_OLDEST_NODE} or newer, and {program} is not on the PATH.")
    done = subprocess.run([path, *arguments], cwd=folder, capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        reason = " ".join(done.stderr.split())[-400:]
        raise InputError(f"{program} failed. Building the site needs Node {_OLDEST_NODE} or newer. It said: {reason}")
    return done.stdout


def node_modules() -> Path:
    """The locked packages that the site ships, installed once in the user's cache."""
    manifests = [web_root() / name for name in ("package.json", "package-lock.json")]
    folder = cache() / f"npm-{fingerprint(*(each.read_bytes() for each in manifests))}"
    if not folder.is_dir():
        with tempfile.TemporaryDirectory(dir=cache()) as scratch:
            project = Path(scratch, "npm")
            project.mkdir()
            for manifest in manifests:
                shutil.copy(manifest, project)
            run("npm", "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund", folder=project)
            publish(project, folder)
    return folder / "node_modules"


def publish(finished: Path, folder: Path) -> None:
    """Move a folder into the cache in one step, so that an interrupted build leaves nothing half made."""
    try:
        finished.rename(folder)
    except OSError:
        if not folder.is_dir():  # if it is, another build got there first
            raise
