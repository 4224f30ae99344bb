"""The build times and stripped size of a minimal game, on Tickreel and on macroquad."""

import os
import resource
import shutil
import subprocess
import tempfile
from dataclasses import astuple, dataclass
from pathlib import Path

from programs import PEERS, ROOT

ON_MACROQUAD = """
use macroquad::prelude::*;

#[macroquad::main("Spin")]
async fn main() {
    loop {
        let position = vec3(get_time().sin() as f32 * 4.0, 2.0, 4.0);
        set_camera(&Camera3D { position, up: Vec3::Y, ..Default::default() });
        draw_cube(Vec3::ZERO, Vec3::splat(1.5), None, ORANGE);
        next_frame().await;
    }
}
"""

DEFAULT_PROFILES = "[profile.release]\nstrip = true\n[workspace]\n"


@dataclass(frozen=True)
class Footprint:
    cold: float
    edit: float
    megabytes: float


def measure(dependency: str, source: str, lock: Path, profiles: str, build: str = "release") -> Footprint:
    """Builds a package of one file in an empty folder, with its crates already downloaded."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        package = f'[package]\nname = "my-game"\nedition = "2024"\n[dependencies]\n{dependency}\n'
        (folder / "Cargo.toml").write_text(package + profiles)
        (folder / "src").mkdir()
        shutil.copy(lock, folder)
        target = str(folder / "target")
        environment = os.environ | {"CARGO_TARGET_DIR": target, "CARGO_BUILD_BUILD_DIR": target}

        def cargo(*words: str) -> float:
            """Saves the source again, and returns the CPU seconds that cargo then takes."""
            (folder / "src/main.rs").write_text(source)
            before = resource.getrusage(resource.RUSAGE_CHILDREN)
            subprocess.run(["cargo", "--quiet", *words], cwd=folder, env=environment, check=True)
            after = resource.getrusage(resource.RUSAGE_CHILDREN)
            return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

        cargo("fetch")
        cold = cargo("build", "--profile", build)
        edit = cargo("build", "--profile", build)
        [program] = folder.glob("target/*/my-game")
        return Footprint(cold, edit, program.stat().st_size / 1e6)


def main() -> None:
    ours = (f"tickreel = {{ path = '{ROOT}' }}", (ROOT / "examples/spin.rs").read_text(), ROOT / "Cargo.lock")
    tuned = (ROOT / "tools/template/Cargo.toml.in").read_text().split("DEPENDENCY")[1]
    peer = measure('macroquad = "=0.4.16"', ON_MACROQUAD, PEERS / "macroquad/Cargo.lock", DEFAULT_PROFILES)

    def row(name: str, own: Footprint) -> None:
        cells = (f"{mine:.1f} ({mine / theirs:.1f})" for mine, theirs in zip(astuple(own), astuple(peer)))
        print(f"| {name} | {' | '.join(cells)} |", flush=True)

    print("| Release build (over macroquad) | Cold, CPU s | After an edit, CPU s | Stripped, MB |\n|---|---|---|---|")
    row("macroquad", peer)
    row("Tickreel, with a new game's profile", measure(*ours, tuned))
    row("Tickreel, with Cargo's default profile", measure(*ours, DEFAULT_PROFILES))
    dev = measure(*ours, tuned, "dev")
    print(f"\nA new game's dev profile takes {dev.cold:.0f} CPU seconds cold, and {dev.edit:.1f} after an edit.")


if __name__ == "__main__":
    main()
