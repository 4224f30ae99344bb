"""Makes the village's assets: `make.py [TICKREEL]`, where TICKREEL is the program's path."""

import math
import random
import shutil
import struct
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable
from pathlib import Path

from buildings import HOUSES, LAMPS, MILL, buildings, oak, pine, sails
from villager import villager

SIZE, BASE, HEIGHT = 128, -4, 32
SUN, SUN_COLOR, AMBIENT = "0.62 0.58 0.52", "0.86 0.72 0.5", "0.45 0.49 0.62"
POND = (19, 17)


def ramp(low: float, high: float, value: float) -> float:
    share = min(max((value - low) / (high - low), 0), 1)
    return share * share * (3 - 2 * share)


def waves(x: float, z: float) -> float:
    """Smooth noise from about -1 to 1."""
    return sum(
        math.sin(x * a + 1.7 * math.sin(z * b + a * 9))
        * math.cos(z * a - x * b)
        * weight
        for a, b, weight in ((0.09, 0.05, 0.6), (0.19, 0.11, 0.3), (0.43, 0.29, 0.1))
    )


def height(x: float, z: float) -> float:
    hills = ramp(25, 62, math.hypot(x, z)) * (14 + 9 * waves(x, z))
    return hills - 1.6 * (1 - ramp(2, 8, math.dist((x, z), POND)))


def off_road(x: float, z: float) -> float:
    """How far a point is from the nearest road or the square."""
    roads = (
        min(abs(x - 1.5 * math.sin(z * 0.13)), abs(z - 1.2 * math.sin(x * 0.16))) - 1.5
    )
    return min(roads + ramp(26, 40, math.hypot(x, z)) * 3, math.hypot(x, z) - 6)


def ground(x: float, z: float) -> bytes:
    level, patch = height(x, z), waves(x * 4, z * 4)
    color: tuple[float, ...] = (112 + 20 * patch, 172 + 12 * patch, 72)
    cobble = 16 * ((math.floor(x * 2) * 7 + math.floor(z * 2) ** 2 * 3) % 5) / 4
    for other, share in (
        ((150, 146, 140), ramp(13, 17, level + 2 * patch)),
        ((226, 208, 156), 1 - ramp(-0.5, -0.05, level)),
        ((214, 180, 128), 1 - ramp(-0.3, 0.3, off_road(x, z) + 0.3 * patch)),
        (
            (186 + cobble, 178 + cobble, 168 + cobble),
            1 - ramp(4.8, 5.1, math.hypot(x, z)),
        ),
    ):
        color = tuple(own + (new - own) * share for own, new in zip(color, other))
    return bytes(int(channel) // 3 * 3 for channel in color)


def png(
    side: int, depth: int, kind: int, pixel: Callable[[float, float], bytes]
) -> bytes:
    def chunk(name: bytes, data: bytes) -> bytes:
        return struct.pack(
            f">I4s{len(data)}sI", len(data), name, data, zlib.crc32(name + data)
        )

    steps = [(index / (side - 1) - 0.5) * SIZE for index in range(side)]
    rows = b"".join(b"\0" + b"".join(pixel(x, z) for x in steps) for z in steps)
    header = chunk(b"IHDR", struct.pack(">IIBBxxx", side, side, depth, kind))
    return (
        b"\x89PNG\r\n\x1a\n"
        + header
        + chunk(b"IDAT", zlib.compress(rows, 9))
        + chunk(b"IEND", b"")
    )


def trees() -> str:
    chance, lines = random.Random(4), []
    taken: list[tuple[float, float]] = [(x, z) for x, z, *_ in HOUSES] + [MILL]
    for _ in range(900):
        x, z = chance.uniform(-58, 58), chance.uniform(-58, 58)
        y, scale = height(x, z), chance.uniform(0.8, 1.4)
        crowded = any(math.dist((x, z), other) < 5.5 for other in taken)
        if crowded or off_road(x, z) < 2.2 or not -0.05 < y < 13:
            continue
        taken.append((x, z))
        place, size = f"{x:.1f} {y - 0.2:.1f} {z:.1f}", f"{scale:.1f} " * 3
        lines.append(
            f"object {'pine' if y > 2 else 'oak'}.mdl {place} 0 {chance.randrange(360)} 0 {size}".strip()
        )
        lines.append(f"box {place} 0.3 2.5 0.3")
    return "\n".join(lines) + "\n"


def main() -> None:
    program = shutil.which(sys.argv[1] if sys.argv[1:] else "tickreel") or sys.exit(
        __doc__
    )
    source = Path(__file__).resolve().parent
    out = source.parents[1] / "assets" / "village"
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)

        def tickreel(arguments: str, output: Path) -> None:
            subprocess.run(
                [Path(program).resolve(), *arguments.split(), "-o", output],
                cwd=work,
                check=True,
            )

        for make in (buildings, oak, pine, sails):
            (work / f"{make.__name__}.obj").write_text(make())
        for name in ("oak", "pine", "sails"):
            tickreel(f"model {name}.obj", work / f"{name}.mdl")
            shutil.copy(work / f"{name}.mdl", out)
        heights = png(
            129,
            16,
            0,
            lambda x, z: struct.pack(
                ">H", round((height(x, z) - BASE) / HEIGHT * 65535)
            ),
        )
        for path in (work, out):
            (path / "land.png").write_bytes(heights)
        (out / "ground.png").write_bytes(png(512, 8, 2, ground))
        (out / "villager.gltf").write_text(villager())
        (work / "trees.lvl").write_text(trees())
        light = f"--sun {SUN} --sun-color {SUN_COLOR} --ambient {AMBIENT} --size {SIZE} --base {BASE} --height {HEIGHT}"
        light += (
            "".join(f" --point {x} 2.2 {z} 1 0.6 0.2 6" for x, z in LAMPS)
            + " --occluder trees.lvl"
        )
        tickreel(
            f"bake land.png {light} --occluder buildings.obj --diffuse ground.png --tile {SIZE}",
            out,
        )
        tickreel(
            f"bake buildings.obj {light} --occluder land.png --lightmap-size 512 --occlusion-range 3",
            out,
        )
        shutil.copy(source / "flight.txt", work)
        tickreel("track flight.txt", out / "flight.cam")
        travel = " ".join(f"-{number}" for number in SUN.split())
        head = f"ambient {AMBIENT}\nlight {travel} {SUN_COLOR}\nspawn 1 0.1 12\nobject land.mdl\nobject buildings.mdl\n"
        (out / "village.lvl").write_text(head + trees())


if __name__ == "__main__":
    main()
