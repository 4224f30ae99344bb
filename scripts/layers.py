"""Fails if any module imports, directly or through others, one that imports it."""

import graphlib
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

Module = tuple[str, ...]
USE = re.compile(r"^(?:pub(?:\(\w+\))? )?use ([^;]+);", re.MULTILINE)
GROUP = re.compile(r"([\w:]*)\{([^{}]*)\}")


def imports(source: str) -> Iterator[Module]:
    """Each path that a file's own `use` lines name, its tests aside."""
    for tree in USE.findall(source.split("#[cfg(test)]\nmod tests {")[0]):
        tree = "".join(re.sub(r" as \w+", "", tree).split())
        while group := GROUP.search(tree):
            paths = ",".join(group[1] + item for item in group[2].split(",") if item)
            tree = tree.replace(group[0], paths, 1)
        yield from (tuple(path.split("::")) for path in tree.split(","))


def home(crate: dict[Module, list[Module]], module: Module, path: Module) -> Module | None:
    """The module that defines `path`, past any re-export, or None for another crate's."""
    if path[0] not in ("crate", "self", "super") and (*module, path[0]) not in crate:
        return None
    for word in path:
        if word == "crate":
            module = ()
        elif word == "super":
            module = module[:-1]
        elif (*module, word) in crate:
            module = (*module, word)
        elif word != "self":
            again = [other for other in crate.get(module, []) if other[-1] == word and other != path]
            return home(crate, module, again[0]) if again else module
    return module


def cycles(root: Path) -> Iterator[str]:
    """One cycle for each folder of a crate whose modules form any."""
    crate = {}
    for file in root.rglob("*.rs"):
        words = file.relative_to(root).with_suffix("").parts
        if words[-1] != "tests":
            module = words[:-1] if words[-1] in ("mod", "lib", "main") else words
            crate[module] = list(imports(file.read_text(encoding="utf-8")))
    folders: dict[Module, dict[str, set[str]]] = {}
    for module, paths in crate.items():
        for path in paths:
            for depth, (ours, theirs) in enumerate(zip(module, home(crate, module, path) or ())):
                if ours != theirs:
                    folders.setdefault(module[:depth], {}).setdefault(ours, set()).add(theirs)
                    break
    for folder, graph in sorted(folders.items()):
        try:
            graphlib.TopologicalSorter(graph).prepare()
        except graphlib.CycleError as cycle:
            yield f"{root.joinpath(*folder)}: {' imports '.join(reversed(cycle.args[1]))}"


def main() -> None:
    manifests = subprocess.check_output(["git", "ls-files", "*Cargo.toml"], text=True).split()
    found = [cycle for manifest in manifests for cycle in cycles(Path(manifest).parent / "src")]
    if found:
        sys.exit("\n".join(found))


if __name__ == "__main__":
    main()
