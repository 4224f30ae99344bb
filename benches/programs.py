"""Builds Tickreel and its peers, and times them in a window of a private X server."""

import json
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PEERS = ROOT / "benches/peers"
BUILT = ROOT / "target/peers"
DEMOS = ROOT / "target/release/tickreel-demos"

TICKREEL = "Tickreel ES2"
TICKREEL_ES1 = "Tickreel ES1"
FLOOR = "Plain GL"
PROGRAMS = [TICKREEL, TICKREEL_ES1, "SDL2", "macroquad", "LÖVE", FLOOR]
FLAT = {"sprites", "varied", "sorted"}
PEERS_DRAW = {
    "SDL2": FLAT | {"tiles"},
    "macroquad": FLAT | {"tiles", "field", "level"},
    "LÖVE": FLAT,
    FLOOR: FLAT | {"tiles", "field", "level"},
}

# Without the second variable macroquad crashes inside Mesa.
NO_PIXELS = {"GALLIUM_NOOP": "1", "GALLIUM_THREAD": "0"}
WARM_UP = 10
MEMORY_CAP = 8 << 30


@dataclass(frozen=True)
class Scene:
    """What is drawn: `count` things of the programs' scene `name`, over `textures` textures."""

    title: str
    name: str
    count: int
    textures: int = 0


@dataclass(frozen=True)
class Run:
    """What one process took from start to exit."""

    cpu: float
    wall: float
    peak_mib: float
    p99_ms: float
    tick_ms: float


def require(program: str, package: str) -> None:
    if not shutil.which(program):
        sys.exit(f"{program} is needed: install {package}")


def build(programs: list[str]) -> None:
    """Builds the peers among `programs`, which stay outside the workspace."""
    BUILT.mkdir(parents=True, exist_ok=True)
    for program, name, libraries in [("SDL2", "sdl", []), (FLOOR, "floor", ["-lGLESv2"])]:
        if program in programs:
            require("sdl2-config", "libsdl2-dev")
            flags = subprocess.check_output(["sdl2-config", "--cflags", "--libs"], text=True)
            source = PEERS / f"c/{name}.c"
            subprocess.run(["cc", "-O2", source, "-o", BUILT / name, *flags.split(), *libraries], check=True)
    if "macroquad" in programs:
        cargo = ["cargo", "build", "--release", "--locked", "--target-dir", str(BUILT)]
        environment = os.environ | {"CARGO_BUILD_BUILD_DIR": str(BUILT)}
        subprocess.run(cargo, cwd=PEERS / "macroquad", env=environment, check=True)
    if "LÖVE" in programs:
        require("love", "love")


@contextmanager
def running(words: list[str], pixels: bool = True) -> Iterator[subprocess.Popen[str]]:
    """A program that is ended afterwards."""
    environment = os.environ | ({} if pixels else NO_PIXELS)
    out, err = subprocess.PIPE, subprocess.DEVNULL
    with subprocess.Popen(words, stdout=out, stderr=err, env=environment, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def display(own: bool) -> Iterator[None]:
    """Points DISPLAY at a new Xvfb, unless `own` asks for the desktop's, as a GPU needs."""
    if own:
        yield
        return
    require("Xvfb", "xvfb")
    xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", "1024x768x24", "-noreset"]
    with running(xvfb) as server:
        assert server.stdout
        os.environ["DISPLAY"] = ":" + server.stdout.readline().strip()
        os.environ.pop("WAYLAND_DISPLAY", None)
        yield


def can_draw(program: str, scene: Scene) -> bool:
    return program not in PEERS_DRAW or scene.name in PEERS_DRAW[program]


def command(program: str, scene: Scene, frames: int, folder: Path) -> list[str]:
    peers = {
        "SDL2": [str(BUILT / "sdl")],
        FLOOR: [str(BUILT / "floor")],
        "macroquad": [str(BUILT / "release/macroquad-peer")],
        "LÖVE": ["love", str(PEERS / "love")],
    }
    if program in peers:
        return [*peers[program], scene.name, str(scene.count), str(scene.textures), str(frames)]
    own = {"sprites": ["sprites", "--textures", str(scene.textures)], "field": ["field"]}
    words = [str(DEMOS), *own.get(scene.name, ["scene", scene.name])]
    words += ["--count", str(scene.count), "--no-vsync", "--ticks", str(frames)]
    words += ["--backend", "es1" if program == TICKREEL_ES1 else "es2"]
    return [*words, "--stats", str(folder / "stats.json"), "--data-dir", str(folder)]


def run(program: str, scene: Scene, frames: int, pixels: bool) -> Run:
    """Runs a program for `frames` frames."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with open(folder / "out", "w") as out, open(folder / "err", "w") as err:
            start = time.perf_counter()
            process = subprocess.Popen(
                command(program, scene, frames, folder),
                stdout=out,
                stderr=err,
                env=os.environ | ({} if pixels else NO_PIXELS),
            )
            resource.prlimit(process.pid, resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
            _, status, usage = os.wait4(process.pid, 0)
            wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            sys.exit(f"{program} failed on {scene.title}:\n{(folder / 'err').read_text()}")
        if program in (TICKREEL, TICKREEL_ES1):
            stats = json.loads((folder / "stats.json").read_text())
            if stats["frames_drawn"] != frames or stats["gl_errors"]:
                sys.exit(f"{program} did not draw every frame cleanly: {stats}")
            p99, tick = stats["frame_ms"]["p99"], stats["tick_ms"]["p50"]
        else:
            times = [float(line) for line in (folder / "out").read_text().split()][WARM_UP:]
            enough = len(times) > 1
            p99 = statistics.quantiles(times, n=100, method="inclusive")[-1] if enough else 0.0
            tick = 0.0
    return Run(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024, p99, tick)


@dataclass(frozen=True)
class Cost:
    """What one frame takes, in milliseconds, and the process's peak memory."""

    cpu_ms: float
    wall_ms: float
    p99_ms: float
    peak_mib: float
    tick_ms: float


def compare(
    programs: list[str], scene: Scene, pixels: bool, repeats: int, seconds: float
) -> dict[str, Cost]:
    """Runs the programs in turn, `repeats` times, each for about `seconds`.

    A short run is subtracted from a long one, which leaves out starting and warming up without
    trusting any program's own clock. The best of each is used.
    """
    few = 3
    many = {}
    for program in programs:
        probe = [run(program, scene, frames, pixels).wall for frames in (few, few + WARM_UP)]
        frame = max((probe[1] - probe[0]) / WARM_UP, 0.001)
        many[program] = few + max(round(seconds / frame), WARM_UP)
    runs: dict[str, list[tuple[Run, Run]]] = {program: [] for program in programs}
    for _ in range(repeats):
        for program in programs:
            pair = run(program, scene, few, pixels), run(program, scene, many[program], pixels)
            runs[program].append(pair)

    def cost(program: str) -> Cost:
        short, long = zip(*runs[program], strict=True)
        per_frame = 1000 / (many[program] - few)
        return Cost(
            (min(it.cpu for it in long) - min(it.cpu for it in short)) * per_frame,
            (min(it.wall for it in long) - min(it.wall for it in short)) * per_frame,
            min(it.p99_ms for it in long),
            max(it.peak_mib for it in long),
            min(it.tick_ms for it in long),
        )

    return {program: cost(program) for program in programs}
