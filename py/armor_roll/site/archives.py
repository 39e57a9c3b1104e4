"""Compiles the page's Python, and the part of the standard library that it needs, into archives.

This runs inside the shipped Pyodide, whose bytecode it has to be. It reads /work/source, and writes
stdlib.zip, app.zip and importers.zip in /work.
"""

import sys

# Imported by the interpreter itself, on first use.
_IMPORTED_LATE = ("encodings.ascii", "encodings.utf_8_sig", "traceback", "zipimport")
# The modules of PyScript's own package that nothing on this page imports.
_UNUSED = ("pyscript/fs.py", "pyscript/media.py", "pyscript/web.py")
_NOT_STANDARD = {"armor_roll", "js", "jsffi", "polyscript", "pyscript", "_pyscript"}


def main() -> None:
    sources = _read("/work/source")
    for name in {*_IMPORTED_LATE, *(name for source in sources.values() for name in _imports(source))}:
        if name.partition(".")[0] not in _NOT_STANDARD:
            __import__(name)
    needed = set(sys.modules)

    import zipfile

    with zipfile.ZipFile(f"/lib/python{sys.version_info.major}{sys.version_info.minor}.zip") as whole:
        stdlib = {path: whole.read(path) for path in whole.namelist() if _module(path) in needed}
    importers = {path: sources.pop(path) for path in list(sources) if path.startswith("armor_roll/imports/")}
    stdlib |= {path: sources.pop(path) for path in list(sources) if path.startswith("pyscript/")}
    for name, files in (("stdlib", stdlib), ("app", sources), ("importers", importers)):
        with zipfile.ZipFile(f"/work/{name}.zip", "w") as archive:
            for path, source in sorted(files.items()):
                # ZipInfo's fixed date keeps an unchanged archive's name, and so its place in caches.
                archive.writestr(zipfile.ZipInfo(f"{path}c"), _compiled(path, source), zipfile.ZIP_DEFLATED, 9)


def _read(folder: str) -> dict[str, bytes]:
    from pathlib import Path

    files = {str(path.relative_to(folder)): path.read_bytes() for path in Path(folder).rglob("*.py")}
    return {path: source for path, source in files.items() if path not in _UNUSED}


def _imports(source: bytes) -> list[str]:
    """Every module that `source` imports, in its rarest branch too."""
    import ast

    nodes = list(ast.walk(ast.parse(source)))
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    return names + [node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module]


def _module(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".") if path.endswith(".py") else ""


def _compiled(path: str, source: bytes) -> bytes:
    """A .pyc without docstrings, flagged as never to be checked against its source."""
    import marshal
    from importlib.util import MAGIC_NUMBER

    code = compile(source, path, "exec", dont_inherit=True, optimize=2)
    return MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8) + marshal.dumps(code)


if __name__ == "__main__":
    main()
