"""The cold build time and stripped size of a minimal game, on Tickreel and on macroquad."""

import os
import resource
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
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


@dataclass(frozen=True)
class Footprint:
    cold: float
    edit: float
    megabytes: float


def measure(dependency: str, source: str, lock: Path) -> Footprint:
    """Builds a package of one file in an empty folder, with its crates already downloaded."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        package = '[package]\nname = "spin"\nedition = "2024"\n[workspace]\n'
        rest = f"[profile.release]\nstrip = true\n[dependencies]\n{dependency}\n"
        (folder / "Cargo.toml").write_text(package + rest)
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
        cold, edit = cargo("build", "--release"), cargo("build", "--release")
        return Footprint(cold, edit, (folder / "target/release/spin").stat().st_size / 1e6)


def main() -> None:
    spin = (ROOT / "examples/spin.rs").read_text()
    ours = measure(f"tickreel = {{ path = '{ROOT}' }}", spin, ROOT / "Cargo.lock")
    peer = measure('macroquad = "=0.4.16"', ON_MACROQUAD, PEERS / "macroquad/Cargo.lock")
    print("| A spinning cube | Tickreel | macroquad | Ratio |\n|---|---|---|---|")
    for name, own, other in [
        ("Cold build, CPU seconds", ours.cold, peer.cold),
        ("Build after an edit, CPU seconds", ours.edit, peer.edit),
        ("Stripped program, MB", ours.megabytes, peer.megabytes),
    ]:
        print(f"| {name} | {own:.1f} | {other:.1f} | {own / other:.1f} |")


if __name__ == "__main__":
    main()
