"""How long the tools take to answer, on the demos."""

import contextlib
import shutil
import tempfile
from pathlib import Path

from page import table
from programs import DEMOS, ROOT
from reels import MINUTE, NO_GL, TOOL, run


def record_ten_minutes() -> None:
    """Plays the platformer's script over and over."""
    script = (ROOT / "demos/input/platformer.txt").read_text().splitlines()
    steps = [(int(line.split()[0]), line.split(maxsplit=1)[1]) for line in script if line[:1].isdigit()]
    laps = range(0, 10 * MINUTE, steps[-1][0] + 1)
    Path("input.txt").write_text("\n".join(f"{lap + tick} {event}" for lap in laps for tick, event in steps))
    run(DEMOS, "platformer", *NO_GL, "--input", "input.txt", "--ticks", 10 * MINUTE, "--record", "a.reel")


def main() -> None:
    last, game = 10 * MINUTE - 1, ["--", DEMOS, "platformer"]
    bake = ["--size=128", "--base=-4", "--height=32", "--occluder", "village/buildings.mdl"]
    jobs: list[tuple[str, list[object], int]] = [
        ("`state` after ten minutes of `platformer`", ["state", "a.reel", "--at", last, *game], 0),
        ("`when` on its whole state, through all ten", ["when", "a.reel", "progress.lives > 99", *game], 1),
        ("`resume` at their end, as `dev` does after a build",
         ["resume", "a.reel", "--at", last, *game, *NO_GL, "--ticks", last + 1], 0),
        ("`bake` of the village's land: 32,768 triangles, 512x512 texels", ["bake", "village/land.png", "-o", "out", *bake], 0),
    ]
    rows = [["`tickreel …`", "Seconds"]]
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        shutil.copytree(ROOT / "demos/assets/village", "village")
        record_ten_minutes()
        for title, words, status in jobs:
            rows.append([title, f"{min(run(TOOL, *words, status=status).wall for _ in range(3)):.2f}"])
    print(table(rows))


if __name__ == "__main__":
    main()
