"""What running the server in another process costs: the CPU time of both over that of one."""

import os
import resource
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAMS = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release"
NO_PIXELS = {"GALLIUM_NOOP": "1", "GALLIUM_THREAD": "0"}


def cpu_seconds(ticks: int, remote: bool, variables: dict[str, str]) -> float:
    """Plays `sprites` headless, and returns what every process of the run used."""
    environment = {**os.environ, **variables}
    game = [str(PROGRAMS / "tickreel-demos"), "sprites", "--count=10000", f"--ticks={ticks}"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with tempfile.TemporaryDirectory() as folder:
        if remote:
            serve = [str(PROGRAMS / "tickreel"), "serve", f"{folder}/s", "--headless"]
            with subprocess.Popen(serve, env=environment):
                subprocess.run([*game, "--connect", f"{folder}/s"], env=environment, check=True)
        else:
            subprocess.run([*game, "--headless"], env=environment, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    print("| 10,000 sprites, CPU ms a frame | In process | Connected | Ratio |\n|---|---|---|---|")
    for name, ticks, variables in [("With pixels", 30, {}), ("No pixels", 5000, NO_PIXELS)]:
        runs: dict[bool, list[float]] = {False: [], True: []}
        for remote in [False, True] * 3:
            used = cpu_seconds(ticks + 3, remote, variables) - cpu_seconds(3, remote, variables)
            runs[remote].append(used * 1000 / ticks)
        own, served = min(runs[False]), min(runs[True])
        print(f"| {name} | {own:.3f} | {served:.3f} | {served / own:.2f} |")


if __name__ == "__main__":
    main()
