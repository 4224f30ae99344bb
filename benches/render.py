"""Measures drawing: beside the peers, at many sizes, at rest, and from input to swap."""

import argparse
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

import chart
import programs
from page import PAGE, report, table
from programs import DEMOS, FLOOR, PROGRAMS, ROOT, TICKREEL, Scene

CHART = ROOT / "docs/performance.svg"
SCENES = {
    "varied": Scene("50,000 varied sprites", "varied", 50_000, 1),
    "sorted": Scene("10,000 sorted over 4 sheets", "sorted", 10_000, 4),
    "tiles": Scene("A tile map with text", "tiles", 65_536, 2),
    "crowd": Scene("100 skinned villagers", "crowd", 100),
    "level": Scene("5,000 still blocks", "level", 5_000),
    "sprites": Scene("100,000 like sprites", "sprites", 100_000, 1),
    "textures": Scene("10,000 sprites, 8 textures", "sprites", 10_000, 8),
    "cubes": Scene("10,000 cubes", "field", 10_000),
}
MODES = {"no-pixels": False, "pixels": True}


def figure(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"


def peers(options: argparse.Namespace) -> str:
    sections, columns = [], []
    for mode in options.mode or MODES:
        label = "with pixels" if MODES[mode] else "no pixels"
        rows = [[f"Scene, {label}", "Program", "CPU ms", "Over the fastest peer"]]
        rows[0] += ["Wall ms", "p99 ms", "Peak MiB"]
        column = {}
        for scene in (SCENES[name] for name in options.scene or SCENES):
            able = [name for name in options.program or PROGRAMS if programs.can_draw(name, scene)]
            costs = programs.compare(able, scene, MODES[mode], options.repeats, options.seconds)
            rivals = [cost.cpu_ms for name, cost in costs.items() if "Tickreel" not in name and name != FLOOR]
            for name, cost in costs.items():
                ratio = f"{cost.cpu_ms / min(rivals):.2f}" if rivals else ""
                rows.append([scene.title if name == able[0] else "", name, figure(cost.cpu_ms)])
                rows[-1] += [ratio, figure(cost.wall_ms), figure(cost.p99_ms)]
                rows[-1] += [f"{cost.peak_mib:.0f}"]
            column[f"{scene.title}, {label}"] = {name: it.cpu_ms for name, it in costs.items()}
        sections.append(table(rows))
        columns.append(column)
    if options.write:
        CHART.write_text(chart.bars(columns, "Tickreel"))
    return "\n\n".join(sections)


def scaling(options: argparse.Namespace) -> str:
    rows = [["Scene, no pixels", "CPU ms", "At ten times the size", "Ratio"]]
    for scene in (SCENES[name] for name in options.scene or SCENES):
        small, large = (
            programs.compare([TICKREEL], sized, False, options.repeats, options.seconds)[TICKREEL].cpu_ms
            for sized in (scene, replace(scene, count=scene.count * 10))
        )
        rows.append([scene.title, figure(small), figure(large), f"{large / small:.1f}"])
    return table(rows)


@contextmanager
def cubes(flags: list[str], pixels: bool = True) -> Iterator[tuple[subprocess.Popen[str], str]]:
    """The cubes demo and its window, once it is up."""
    programs.require("xdotool", "xdotool")
    with programs.running([str(DEMOS), "cubes", *flags], pixels) as game:
        search = ["xdotool", "search", "--sync", "--onlyvisible", "--pid", str(game.pid)]
        window = subprocess.check_output(search, text=True, timeout=30).split()[0]
        time.sleep(1.5)
        yield game, window


def cpu_seconds(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def idle(options: argparse.Namespace) -> str:
    rows = [["`cubes`", "Share of one core"]]
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        if not options.desktop:
            # Minimising takes a window manager.
            programs.require("openbox", "openbox")
            stack.enter_context(programs.running(["openbox"]))
            time.sleep(1)
        for state in ("Playing", "Paused", "Minimised"):
            script = Path(folder, "input.txt")
            script.write_text("5 pause\n" if state == "Paused" else "")
            with cubes(["--data-dir", folder, "--input", str(script)]) as (game, window):
                if state == "Minimised":
                    subprocess.run(["xdotool", "windowminimize", window], check=True)
                    time.sleep(1.5)
                before, seconds = cpu_seconds(game.pid), 5
                time.sleep(seconds)
                rows.append([state, f"{(cpu_seconds(game.pid) - before) / seconds:.2%}"])
    return table(rows)


def latency(_: argparse.Namespace) -> str:
    rows = [["From input to swap", "Events", "Median ms", "p99 ms", "p99 in frames at 60 Hz"]]
    for title, pixels in (("No pixels", False), ("With pixels", True)):
        with tempfile.TemporaryDirectory() as folder:
            stats = Path(folder, "stats.json")
            flags = ["--data-dir", folder, "--ticks", "840", "--stats", str(stats)]
            with cubes(flags, pixels) as (game, window):
                # The pauses are no multiple of a tick, so the moves fall all through one.
                moves = (f"mousemove --window {window} {n} 300 sleep 0.0437" for n in range(250))
                subprocess.run(["xdotool", *" ".join(moves).split()], check=True)
                game.wait()
            spread = json.loads(stats.read_text())["input_latency_ms"]
        rows.append([title, str(spread["count"]), figure(spread["p50"]), figure(spread["p99"])])
        rows[-1] += [figure(spread["p99"] * 0.06)]
    return table(rows)


PARTS: dict[str, Callable[[argparse.Namespace], str]] = {
    "peers": peers,
    "scaling": scaling,
    "idle": idle,
    "latency": latency,
}


def main() -> None:
    parser = argparse.ArgumentParser("scripts/bench", description=__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS, help="default: all of them")
    parser.add_argument("--scene", action="append", choices=SCENES)
    parser.add_argument("--mode", action="append", choices=MODES)
    parser.add_argument("--program", action="append", choices=PROGRAMS)
    parser.add_argument("--repeats", type=int, default=2, help="runs of each; the best counts")
    parser.add_argument("--seconds", type=float, default=1.0, help="the length of one run")
    parser.add_argument("--desktop", action="store_true", help="use this display and its GPU")
    parser.add_argument("--no-build", action="store_true", help="use the programs as they are")
    parser.add_argument("--write", action="store_true", help=f"update {os.path.relpath(PAGE)}")
    options = parser.parse_args()
    if options.write and (options.scene or options.mode or options.program):
        parser.error("--write needs every scene, mode and program")
    parts = [options.part] if options.part else list(PARTS)
    if not options.no_build:
        programs.build(options.program or (PROGRAMS if "peers" in parts else [TICKREEL]))
    with programs.display(options.desktop):
        for part in parts:
            report(part, PARTS[part](options), options.write)


if __name__ == "__main__":
    main()
