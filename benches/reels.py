"""Measures reels and sound: size, the cost of recording, seeking, memory, shrinking and mixing."""

import argparse
import contextlib
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import programs
from page import Rows, report, table
from programs import BUILT, DEMOS, NO_PIXELS, ROOT

TOOL = ROOT / "target/release/tickreel"
SPRITES = ["sprites", "--count", "10000"]
NO_GL = ["--gl", "recording"]
MINUTE = 3600


@dataclass(frozen=True)
class Usage:
    """What one process took. The last two are sampled, so they need a run of some length."""

    wall: float
    cpu: float
    logic_cpu: float
    peak_mib: float


def run(*command: object, status: int = 0) -> Usage:
    """Runs a command in the scratch folder."""
    words = [str(word) for word in command]
    logic = peak = 0.0
    with open("output.txt", "w") as output:
        start = time.perf_counter()
        process = subprocess.Popen(words, stdout=output, stderr=output)
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            # The process may end between any two of these reads.
            with contextlib.suppress(OSError):
                if found := re.search(r"VmHWM:\s*(\d+)", read(process.pid, "status")):
                    peak = int(found[1]) / 1024
                for thread in os.listdir(f"/proc/{process.pid}/task"):
                    if read(process.pid, f"task/{thread}/comm") == "tickreel-logic\n":
                        logic = int(read(process.pid, f"task/{thread}/schedstat").split()[0]) / 1e9
            time.sleep(min((time.perf_counter() - start) / 50, 0.01))
        wall = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(ended[1])
    if process.returncode != status:
        sys.exit(f"{' '.join(words)} failed:\n{Path('output.txt').read_text()}")
    return Usage(wall, ended[2].ru_utime + ended[2].ru_stime, logic, peak)


def read(pid: int, name: str) -> str:
    return Path(f"/proc/{pid}/{name}").read_text()


def bytes_beyond_assets(reel: str) -> int:
    spent = json.loads(subprocess.check_output([TOOL, "info", "--json", reel]))["bytes"]
    return int(spent["total"] - spent["assets"])


def busy_player(ticks: int) -> list[str]:
    """Flags for a player who drags for one second in every two, and taps in the other."""
    lines = []
    for start in range(1, ticks, 120):
        lines.append(f"{start} down 0 300 300")
        lines += [f"{start + n} move 0 {300 + 3 * n} {300 + n % 7}" for n in range(1, 60)]
        lines += [f"{start + 60} up 0 480 300", f"{start + 90} down 0 400 300"]
        lines.append(f"{start + 93} up 0 400 300")
    Path("player.txt").write_text("\n".join(lines))
    return ["--input", "player.txt", "--ticks", str(ticks)]


def size(_: argparse.Namespace) -> Rows:
    programs.require("apitrace", "apitrace")
    frames, no_pixels = 600, [f"{name}={value}" for name, value in NO_PIXELS.items()]
    peer = [BUILT / "release/macroquad-peer", "sprites", 10_000, 1, frames]
    run("env", *no_pixels, "apitrace", "trace", "--api", "gl", "-o", "peer.trace", *peer)
    traced = os.path.getsize("peer.trace") / frames
    rows = [["Scene", "Recorded", "Size", "Against"]]
    rows.append(["10,000 sprites", "apitrace, of macroquad", f"{traced:,.0f} bytes a frame", ""])
    modes = {"headless": NO_GL, "in a window": ["--no-vsync", "--data-dir", "."]}
    for mode, flags in modes.items():
        run("env", *no_pixels, DEMOS, *SPRITES, *flags, "--ticks", frames, "--record", "a.reel")
        ours = os.path.getsize("a.reel") / frames
        rows.append(["", mode, f"{ours:,.0f} bytes a frame", f"1/{traced / ours:.0f} of apitrace"])
    for mode, flags in modes.items():
        run("env", *no_pixels, DEMOS, "cubes", *flags, *busy_player(MINUTE), "--record", "a.reel")
        megabytes = bytes_beyond_assets("a.reel") / 1e6
        scene = "`cubes`, dragged and tapped" if mode == "headless" else ""
        rows.append([scene, mode, f"{megabytes:.2f} MB a minute", "beyond its assets"])
    return rows


def cost(options: argparse.Namespace) -> Rows:
    rows = [["10,000 sprites", "Logic thread, µs a tick", "Recording", "Added", "All threads add"]]
    no_pixels = [f"{name}={value}" for name, value in NO_PIXELS.items()]
    modes = {"headless": (["--headless"], 4000), "in a window at 60 Hz": (["--data-dir", "."], 300)}
    for mode, (flags, ticks) in modes.items():
        command = ["env", *no_pixels, DEMOS, *SPRITES, *flags, "--ticks", ticks]
        pairs = [
            (run(*command), run(*command, "--record", "a.reel")) for _ in range(options.repeats)
        ]
        off, on = (
            min(it.logic_cpu for it in side) * 1e6 / ticks for side in zip(*pairs, strict=True)
        )
        before, after = (
            min(it.cpu for it in side) * 1e6 / ticks for side in zip(*pairs, strict=True)
        )
        rows.append([mode, f"{off:.0f}", f"{on:.0f}", f"{on / off - 1:+.1%}"])
        rows[-1].append(f"{after - before:.0f} µs a tick")
    return rows


def seek(options: argparse.Namespace) -> Rows:
    hour = 60 * MINUTE
    run(DEMOS, "cubes", *NO_GL, *busy_player(hour), "--record", "a.reel")
    rows = [["The last tick of an hour of `cubes`", "Playing to it", "Seeking", "Share"]]
    replay = [TOOL, "replay", "a.reel"]

    def add(mode: str, flags: list[str], played: float) -> None:
        times = [run(*replay, *flags, "--from", hour - 1).wall for _ in range(options.repeats)]
        rows.append([mode, f"{played:.0f} s", f"{min(times) * 1000:.0f} ms"])
        rows[-1].append(f"{min(times) / played:.2%}")

    add("Recording GL", NO_GL, run(*replay, *NO_GL).wall)
    mesa, last = ["--headless", "--size", "200x150"], ["--to", MINUTE - 1]
    minute = run(*replay, *mesa, *last, "--screenshot", "a.png").wall
    run(*replay, *mesa, *last, "--from", MINUTE - 1, "--screenshot", "b.png")
    if Path("a.png").read_bytes() != Path("b.png").read_bytes():
        sys.exit("seeking gave other pixels than playing through")
    add("Mesa at 200x150; playing is 60 times its first minute", mesa, 60 * minute)
    return rows


def memory(_: argparse.Namespace) -> Rows:
    rows = [["Peak MiB, on the recording GL", "Ticks", "Recording", "Playing"]]
    for title, demo, ticks in (("`cubes`", ["cubes"], 20_000), ("10,000 sprites", SPRITES, 1000)):
        for length in (ticks, 10 * ticks):
            recording = run(DEMOS, *demo, *NO_GL, "--ticks", length, "--record", "a.reel")
            playing = run(TOOL, "replay", "a.reel", *NO_GL)
            rows.append([title if length == ticks else "", f"{length:,}"])
            rows[-1] += [f"{recording.peak_mib:.1f}", f"{playing.peak_mib:.1f}"]
    return rows


def pack(text: str, reel: str) -> None:
    subprocess.run([TOOL, "pack", "-", "-o", reel], input=text, text=True, check=True)


def shrink(_: argparse.Namespace) -> Rows:
    run(DEMOS, "cubes", *NO_GL, *busy_player(10_000), "--record", "a.reel")
    text = subprocess.check_output([TOOL, "dump", "a.reel"], text=True)
    at = text.index("now={", text.index("draw Meshes", text.index("\ntick 6543\n")))
    pack(text[:at] + re.sub(r"\(\S+", "(NaN", text[at:], count=1), "bad.reel")
    took = run(TOOL, "shrink", "bad.reel", "-o", "small.reel", "--", TOOL, "check", "{}").wall
    said = Path("output.txt").read_text().splitlines()
    before, after, runs = (next(it for it in said if it.split()[:1] == [word]) for word in ("from", "to", "in"))
    run(TOOL, "check", "small.reel", status=1)
    rows = [["`cubes`, with one NaN planted in a draw", ""], ["From", before.removeprefix("from ")]]
    rows.append(["To", after.strip().removeprefix("to ")])
    return [*rows, ["In", f"{runs.split()[1]} runs of `tickreel check`, {took:.1f} s"]]


def mixer(options: argparse.Namespace) -> Rows:
    rows = [["64 voices, into a WAV file", "Share of one core"]]
    cases = {"Mono at 48 kHz": (48_000, 1), "Mono at 44.1 kHz": (44_100, 1)}
    for title, (rate, channels) in (cases | {"Stereo at 44.1 kHz": (44_100, 2)}).items():
        samples = os.urandom(2 * rate * channels)
        # Each pair of random bytes becomes a float of about a hundredth of full scale.
        floats = "".join(f"{samples[at : at + 2].hex()}003c" for at in range(0, len(samples), 2))
        source = (
            f"Clip{{sound=#0.0 data={{sample_rate={rate} channels={channels} samples=0x{floats}}}}}"
        )
        lines = ['tickreel-text 1 reel game="" tick_rate=60 runtime="" arguments=[] tick 0']
        for voice in range(64):
            lines.append(f"audio Play voice={{serial={voice}}} source={source} bus={{index=1}}")
            lines.append("levels={volume=1 pan=0.3 pitch=1} looping=true priority=0")
            lines.append(f"start={voice * 600} fade=0")
        pack("\n".join(lines + [f"tick {tick}" for tick in range(1, MINUTE)]), "a.reel")
        best = min(run(TOOL, "export", "a.reel", "-o", "a.wav").cpu for _ in range(options.repeats))
        rows.append([title, f"{best / 60:.2%}"])
    return rows


PARTS: dict[str, Callable[[argparse.Namespace], Rows]] = {
    "size": size,
    "cost": cost,
    "seek": seek,
    "memory": memory,
    "shrink": shrink,
    "mixer": mixer,
}


def main() -> None:
    parser = argparse.ArgumentParser("scripts/bench reels", description=__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS, help="default: all of them")
    parser.add_argument("--repeats", type=int, default=3, help="runs of each; the best counts")
    parser.add_argument("--no-build", action="store_true", help="use the programs as they are")
    parser.add_argument("--write", action="store_true", help="update docs/performance.md")
    options = parser.parse_args()
    parts = [options.part] if options.part else list(PARTS)
    if not options.no_build:
        programs.build(["macroquad"] if "size" in parts else [])
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), programs.display(False):
        for part in parts:
            report(part, table(PARTS[part](options)), options.write)


if __name__ == "__main__":
    main()
