"""Holds today's crate to each release's archive: its API, flags, manual, template, demos and reels.

It reads the JSON messages of a cargo command on standard input, and uses what that built. After
`cargo check` it checks the API for the features that were on; after a whole build, everything.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from names import names

LIBRARIES = ["tickreel", "clap", "glam", "serde", "serde_json", "tempfile", "tiny_http"]
DEMO_FEATURES = ["lantern", "menus", "platformer", "shooter", "snake", "services", "physics", "village"]


def built() -> tuple[dict[str, Path], list[str]]:
    """The libraries that cargo has built, and the features of `tickreel`."""
    artifacts = [it for it in map(json.loads, sys.stdin)
                 if it["reason"] == "compiler-artifact" and it["target"]["kind"] == ["lib"] and not it["profile"]["test"]]
    # A library may also have been built for a build script, unoptimised and as a whole.
    artifacts.sort(key=lambda it: (len(it["filenames"]) == 1, it["profile"]["opt_level"] != "0"))
    # Rapier brings an older glam beside ours.
    artifacts.sort(key=lambda it: [int(part) for part in re.findall(r"\d+", it["package_id"].rsplit("#")[-1].rsplit("@")[-1])])
    by_name = {it["target"]["name"]: it for it in artifacts}
    libraries = {name: Path(by_name[name]["filenames"][0]) for name in LIBRARIES if name in by_name}
    return libraries, by_name["tickreel"]["features"]


def check(release: Path, libraries: dict[str, Path], features: list[str]) -> None:
    def rustc(source: str, *flags: str, features: list[str] = features) -> None:
        command = ["rustc", "--edition=2024", "--cap-lints=allow", source, *flags, "-L.",
                   f"-Ldependency={libraries['glam'].parent}",
                   *(f"--extern={name}={path}" for name, path in libraries.items()),
                   *(f'--cfg=feature="{name}"' for name in features)]
        package = {"CARGO_PKG_NAME": "released", "CARGO_PKG_VERSION": "0.0.0", "CARGO_MANIFEST_DIR": str(release)}
        if subprocess.run(command, cwd=release, env=os.environ | package, check=False).returncode:
            sys.exit(f"{source} of release {release.name} no longer compiles")

    library = ["--crate-type=lib", "--emit=metadata"]
    rustc("api.rs", *library)
    if libraries["tickreel"].suffix == ".rmeta":
        return
    if (listed := release / "names.txt").exists():
        programs = libraries["glam"].parents[1]
        if gone := set(listed.read_text().splitlines()) - set(names(programs)):
            sys.exit(f"release {release.name} had these, which are gone: {sorted(gone)}")
    rustc("manual.rs", *library)
    rustc("tools/template/src/lib.rs", "--crate-name=my_game", *library)
    rustc("demos/src/lib.rs", "--crate-name=tickreel_demos", "--crate-type=lib", features=DEMO_FEATURES)
    rustc("demos/src/main.rs", "--extern=tickreel_demos", "-odemos.exe", features=DEMO_FEATURES)
    for pattern in ["examples/*.rs", "*/examples/*/main.rs", "tools/template/*/*.rs", "demos/tests/*/main.rs"]:
        for source in release.glob(pattern):
            rustc(str(source.relative_to(release)), "--test", "--emit=metadata", "--extern=my_game",
                  "--extern=tickreel_demos", features=DEMO_FEATURES)
    for reel in sorted(release.glob("reels/*.reel")):
        verdict = subprocess.run([release / "demos.exe", *reel.stem.split(), "--resim", reel], check=False).returncode
        # A character no longer stalls on flat ground, so the villager's walk differs from its reel.
        if verdict != int((release.name, reel.stem) == ("0.1.0", "village")):
            sys.exit(f"{reel.name} of release {release.name} resimulates with status {verdict}")


def main() -> None:
    libraries, features = built()
    archives = sorted(Path(__file__).parent.glob("*.tar.xz"))
    assert archives, "there is no release to check against"
    for archive in archives:
        with tempfile.TemporaryDirectory() as scratch:
            release = Path(scratch, archive.name.removesuffix(".tar.xz"))
            release.mkdir()
            subprocess.run(["tar", "-xJf", archive, "-C", release], check=True)
            check(release, libraries, features)
        print(f"What was written against {release.name} still works.")


if __name__ == "__main__":
    main()
