"""Compiles the page's Python, and the part of the standard library that it needs, into archives.

This runs inside the shipped Pyodide, whose bytecode it has to be. It reads /work/source, and writes
stdlib.zip, app.zip and importers.zip in /work.
"""

import sys
from importlib.machinery import FrozenImporter
from types import CodeType

# Imported by the interpreter itself, on first use.
_IMPORTED_LATE = ("encodings.ascii", "encodings.utf_8_sig", "traceback", "zipimport")
# The modules of PyScript's own package that nothing on this page imports.
_UNUSED = ("pyscript/fs.py", "pyscript/media.py", "pyscript/web.py")
_NO_COLUMNS = 0x80 | 13 << 3  # the first byte of an entry in CPython's table of positions
_NOT_STANDARD = {"armor_roll", "js", "jsffi", "polyscript", "pyscript", "_pyscript"}


def main() -> None:
    at_start = {name.partition(".")[0] for name in sys.modules}
    sources = _read("/work/source")
    for name in {*_IMPORTED_LATE, *(name for source in sources.values() for name in _imports(source))}:
        if name.partition(".")[0] not in _NOT_STANDARD:
            __import__(name)
    # A frozen module is part of the interpreter already.
    needed = {name for name in list(sys.modules) if not FrozenImporter.find_spec(name)}

    import zipfile

    with zipfile.ZipFile(f"/lib/python{sys.version_info.major}{sys.version_info.minor}.zip") as whole:
        stdlib = {path: whole.read(path) for path in whole.namelist() if _module(path) in needed}
    importers = {path: sources.pop(path) for path in list(sources) if path.startswith("armor_roll/imports/")}
    # What the interpreter can start without travels with our code, which arrives while it starts.
    sources |= {path: stdlib.pop(path) for path in list(stdlib) if _module(path).partition(".")[0] not in at_start}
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

    code = _without_positions(compile(source, path, "exec", dont_inherit=True, optimize=2))
    return MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8) + marshal.dumps(code)


def _without_positions(code: CodeType) -> CodeType:
    """Lines and columns are over a third of the download. A traceback still names each function.

    The table must cover every instruction. Each entry here says: so many more, on the same line, with no columns.
    """
    eights, rest = divmod(len(code.co_code) // 2, 8)
    table = b"".join(bytes((_NO_COLUMNS + length - 1, 0)) for length in [8] * eights + [rest] if length)
    constants = tuple(_without_positions(each) if isinstance(each, CodeType) else each for each in code.co_consts)
    return code.replace(co_linetable=table, co_consts=constants)


if __name__ == "__main__":
    main()
