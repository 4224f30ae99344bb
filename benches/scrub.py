"""How long the inspector takes, in a window, from a click on the timeline to that tick's picture."""

import mmap
import os
import random
import statistics
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAMS = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release"
WIDTH, HEIGHT, TIMELINE_Y, PICTURE_ROWS = 1000, 700, 650, range(260, 340, 8)


def picture(screen: mmap.mmap) -> bytes:
    """Some rows from the middle of the picture, out of Xvfb's XWD file."""
    (header,), (colours,) = struct.unpack_from(">I", screen), struct.unpack_from(">I", screen, 76)
    starts = (header + colours * 12 + (y * WIDTH + WIDTH // 2 - 60) * 4 for y in PICTURE_ROWS)
    return b"".join(screen[start : start + 120 * 4] for start in starts)


def waits(screen: mmap.mmap, environment: dict[str, str]) -> list[float]:
    found = []
    for x in random.Random(1).sample(range(20, WIDTH - 20), 20):
        subprocess.run(["xdotool", "mousemove", str(x), str(TIMELINE_Y)], env=environment, check=True)
        time.sleep(0.4)
        before, start = picture(screen), time.perf_counter()
        with subprocess.Popen(["xdotool", "mousedown", "1", "mouseup", "1"], env=environment):
            while picture(screen) == before:
                if time.perf_counter() - start > 10:
                    sys.exit("the picture did not change")
                time.sleep(0.002)
            found.append((time.perf_counter() - start) * 1000)
    return found


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        reel = sys.argv[1] if len(sys.argv) > 1 else f"{folder}/hour.reel"
        if len(sys.argv) == 1:
            hour = ["cubes", "--gl=recording", "--ticks=216000", f"--record={reel}"]
            subprocess.run([PROGRAMS / "tickreel-demos", *hour], check=True)
        xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-fbdir", folder]
        with subprocess.Popen(xvfb, stdout=subprocess.PIPE, text=True) as server:
            assert server.stdout is not None
            environment = {**os.environ, "DISPLAY": f":{server.stdout.readline().strip()}"}
            inspect = [str(PROGRAMS / "tickreel"), "inspect", reel, f"--size={WIDTH}x{HEIGHT}"]
            with subprocess.Popen(inspect, env=environment) as inspector:
                try:
                    time.sleep(4)
                    with open(f"{folder}/Xvfb_screen0", "rb") as file:
                        screen = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
                        found = waits(screen, environment)
                finally:
                    inspector.terminate()
                    server.terminate()
    print("| The inspector | Median ms | Most ms |\n|---|---|---|")
    print(f"| From a click on the timeline to its picture | {statistics.median(found):.0f} | {max(found):.0f} |")


if __name__ == "__main__":
    main()
