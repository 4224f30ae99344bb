"""The time of a frame with the sun's shadows, over that of the same frame without."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"), "debug/examples/shadows")


def frame(gl: str, shadows: bool) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        stats = Path(scratch, "stats.json")
        command = [str(PROGRAM), "--headless", f"--gl={gl}", "--ticks=60", f"--stats={stats}"]
        subprocess.run(command, env=os.environ | ({"SHADOWS": "1"} if shadows else {}), check=True)
        return float(json.loads(stats.read_text())["frame_ms"]["p50"])


print("| GL | Without, ms | With, ms | Ratio |\n|---|---|---|---|")
for gl in ["recording", "real"]:
    without, with_them = map(min, zip(*((frame(gl, False), frame(gl, True)) for _ in range(5)), strict=True))
    print(f"| {gl} | {without:.2f} | {with_them:.2f} | {with_them / without:.1f} |")
