"""Compiles the page's Python, and the part of the standard library that it needs.

This runs inside the shipped Pyodide, whose bytecode it has to be. It reads /work/source, and writes into /work/built
`stdlib.zip`, which the interpreter starts from, and a file for each part that `parts.py` can install.
"""

import sys
from importlib.machinery import FrozenImporter
from types import CodeType

# Imported by the interpreter itself or by PyScript's scripts, on first use.
_IMPORTED_LATE = ("encodings.ascii", "encodings.utf_8_sig", "pathlib", "traceback", "zipimport")
# Python has these built in under other names.
_FROZEN_TWICE = {"importlib._bootstrap", "importlib._bootstrap_external"}
# What must be imported before `parts` can take over from the far slower importer of zip files.
_BEFORE_PARTS = ("encodings", "encodings.aliases", "encodings.utf_8", "importlib", "parts")
# The modules of PyScript's own package that nothing on this page imports.
_UNUSED = ("pyscript.fs", "pyscript.media", "pyscript.web")
_NO_COLUMNS = 0x80 | 13 << 3  # the first byte of an entry in CPython's table of positions
_NOT_STANDARD = {"armor_roll", "js", "jsffi", "polyscript", "pyscript", "_pyscript", "parts"}

_PACKAGE = "armor_roll."
_FIRST_PARTS = {
    "core": ("page.app", "page.views.hit.chain"),
    "gurps": ("rules.gurps.telling.story", "rules.gurps.presets", "page.views.kit.layout_gurps"),
    "cepheus": ("rules.cepheus.story", "page.views.kit.layout_cepheus"),
}
"""What the first odds, or a link's first die, can need. Each part has all that these import as they load."""

Sources = dict[str, tuple[bool, bytes]]
"""By module: whether it is a package, and its source."""


def main() -> None:
    at_start = _standard_modules()
    sources = _read("/work/source")
    loader = {"parts": sources.pop("parts")}
    parts = _divided(sources)
    # Finding the imports has imported things of its own, which the page must not be taken to have.
    imports = {name: {each for _, source in part.values() for each in _imports(source)} for name, part in parts.items()}
    library = _library()
    for module in set(sys.modules) - at_start:
        if not FrozenImporter.find_spec(module) and module in library:
            del sys.modules[module]
    shipped = set(at_start)
    for name, part in parts.items():
        for module in (*_IMPORTED_LATE, *sorted(imports[name])):
            if module.partition(".")[0] not in _NOT_STANDARD:
                __import__(module)
        needed = _standard_modules() - shipped
        part |= {module: library[module] for module in needed if module in library}
        shipped |= needed if name == "core" else set()
        for module in needed if name != "core" else ():
            if module in library:
                del sys.modules[module]
    _write({module: library[module] for module in at_start - _FROZEN_TWICE if module in library} | loader, parts)


def _standard_modules() -> set[str]:
    # A frozen module is part of the interpreter already.
    return {name for name in list(sys.modules) if not FrozenImporter.find_spec(name)}


def _module(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _read(folder: str) -> Sources:
    from pathlib import Path

    paths = {str(path.relative_to(folder)): path for path in Path(folder).rglob("*.py")}
    found = {_module(name): (name.endswith("/__init__.py"), path.read_bytes()) for name, path in paths.items()}
    return {module: source for module, source in found.items() if module not in _UNUSED}


def _library() -> Sources:
    import zipfile

    with zipfile.ZipFile(f"/lib/python{sys.version_info.major}{sys.version_info.minor}.zip") as whole:
        paths = [path for path in whole.namelist() if path.endswith(".py")]
        return {_module(path): (path.endswith("/__init__.py"), whole.read(path)) for path in paths}


def _divided(sources: Sources) -> dict[str, Sources]:
    left = dict(sources)
    parts: dict[str, Sources] = {
        "core": {name: left.pop(name) for name in sources if not name.startswith("armor_roll")}
    }
    for name, roots in _FIRST_PARTS.items():
        part, wanted = parts.setdefault(name, {}), [_PACKAGE + root for root in roots]
        while wanted:
            if (module := wanted.pop()) in left:
                part[module] = left.pop(module)
                wanted += [module.rpartition(".")[0], *_imports(part[module][1], as_it_loads=True)]
    importers = {name: left.pop(name) for name in list(left) if name.startswith(_PACKAGE + "imports")}
    return parts | {"rest": left, "importers": importers}


def _imports(source: bytes, as_it_loads: bool = False) -> list[str]:
    """Every module that `source` imports, in its rarest branch too; or just those at its top."""
    import ast

    tree = ast.parse(source)
    nodes = tree.body if as_it_loads else list(ast.walk(tree))
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module:
            names += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names if as_it_loads)]
    return names


def _write(stdlib: Sources, parts: dict[str, Sources]) -> None:
    """Nothing is deflated, as the build packs each file far tighter as a whole."""
    import zipfile
    from importlib.util import MAGIC_NUMBER
    from pathlib import Path

    zipped = {module: stdlib.pop(module) for module in _BEFORE_PARTS}
    # Python runs this module as it starts, before Pyodide imports anything.
    # Starting up leaves next to no garbage, so looking for it as often as usual only takes time.
    start = f"import gc, parts\ngc.set_threshold(50_000)\nparts.install({_part(stdlib)!r})"
    zipped["sitecustomize"] = (False, start.encode())
    with zipfile.ZipFile("/work/built/stdlib.zip", "w") as archive:
        for module, (is_package, source) in sorted(zipped.items()):
            path = module.replace(".", "/") + ("/__init__.pyc" if is_package else ".pyc")
            # Flagged as never to be checked against its source. ZipInfo's fixed date keeps the archive's name.
            archive.writestr(zipfile.ZipInfo(path), MAGIC_NUMBER + b"\1" + bytes(11) + _compiled(module, source))
    for name, part in parts.items():
        Path(f"/work/built/{name}.part").write_bytes(_part(part))


def _part(sources: Sources) -> bytes:
    import marshal

    return marshal.dumps(
        {name: (is_package, _compiled(name, text)) for name, (is_package, text) in sorted(sources.items())}
    )


def _compiled(module: str, source: bytes) -> bytes:
    import marshal

    return marshal.dumps(_without_positions(compile(source, module, "exec", dont_inherit=True, optimize=2)))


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
