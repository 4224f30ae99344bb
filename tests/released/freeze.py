"""freeze.py PROGRAMS: archives what `check.py` holds later versions to. Run it on a release's commit,
with the folder of the programs that were built from it."""

import io
import os
import re
import subprocess
import sys
import tarfile
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path

from api import Api
from names import names

ROOT = Path(__file__).resolve().parents[2]
SOURCES = ["demos/src", "demos/tests", "demos/input", "examples/*.rs", "tools/examples/*.rs", "tools/template/*.rs"]
# Each demo's flags, and ticks enough for its script to have made things happen.
DEMOS = {"cubes": 200, "snake": 300, "platformer": 300, "lantern": 300, "shooter": 300, "menus": 260, "village": 240,
         "physics": 60, "services": 60, "sprites --count 50": 30, "field --count 50": 30}


def tracked(*patterns: str) -> list[str]:
    return subprocess.check_output(["git", "ls-files", *patterns], cwd=ROOT, text=True).splitlines()


def api(scratch: Path) -> str:
    # Only rustdoc is told to allow unstable options, since build scripts would run again for it.
    rustdoc = scratch / "rustdoc"
    rustdoc.write_text('#!/bin/sh\nRUSTC_BOOTSTRAP=1 exec rustdoc -Zunstable-options --output-format json "$@"\n')
    rustdoc.chmod(0o755)
    subprocess.run(["cargo", "doc", "--workspace", "--lib", "--no-deps", "--locked"], cwd=ROOT, check=True,
                   env=os.environ | {"RUSTDOC": str(rustdoc)})
    return Api(Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "doc").rust()


def manual() -> Iterator[str]:
    """Each example as a module, with its hidden lines shown."""
    yield "#![allow(warnings)]"
    for page in re.findall(r'include_str!\("\.\./(.*\.md)"\)', (ROOT / "src/lib.rs").read_text() + (ROOT / "src/guide.rs").read_text()):
        for index, block in enumerate(re.findall(r"(?ms)^```rust.*?\n(.*?)^```", (ROOT / page).read_text())):
            code = re.sub(r"(?m)^\s*#( |$)", "", block)
            name = re.sub(r"\W", "_", f"_{page}_{index}")
            yield f"mod {name} {{ fn example() {{\n{code}}} }}"


def reels(programs: Path, scratch: Path) -> Iterator[tuple[str, bytes]]:
    for demo, ticks in DEMOS.items():
        name = demo.split()[0]
        script = ROOT / "demos/input" / f"{name}.txt"
        reel = scratch / "play.reel"
        subprocess.run([programs / "tickreel-demos", *demo.split(), "--gl=recording", "--size=320x240",
                        f"--ticks={ticks}", f"--record={reel}", *[f"--input={script}"] * script.exists()], check=True)
        if reel.stat().st_size > 500_000:
            # All of its input stays, so its last frames still depend on every tick.
            whole = reel.replace(scratch / "whole.reel")
            subprocess.run([programs / "tickreel", "cut", whole, f"--from={ticks - 5}", "-o", reel], check=True)
        yield f"reels/{demo}.reel", reel.read_bytes()


def main(programs: str) -> None:
    files = {path: (ROOT / path).read_bytes() for path in tracked(*SOURCES)}
    # The demos are built with empty assets, since a reel holds the files that its game read.
    files |= {path: b"" for path in tracked("demos/assets")}
    files["manual.rs"] = "\n".join(manual()).encode()
    files["names.txt"] = "\n".join(names(Path(programs))).encode()
    with tempfile.TemporaryDirectory() as scratch:
        files["api.rs"] = api(Path(scratch)).encode()
        files |= reels(Path(programs), Path(scratch))
    version = tomllib.loads((ROOT / "Cargo.toml").read_text())["workspace"]["package"]["version"]
    with tarfile.open(Path(__file__).with_name(f"{version}.tar.xz"), "x:xz") as archive:
        for path, contents in files.items():
            entry = tarfile.TarInfo(path)
            entry.size = len(contents)
            archive.addfile(entry, io.BytesIO(contents))


if __name__ == "__main__":
    main(*sys.argv[1:])
