"""The time of a frame with the sun's shadows, over that of the same frame without."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"), "release/shadows-bench")


def frame(gl: str, shadows: bool) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        stats = Path(scratch, "stats.json")
        command = [str(PROGRAM), "--headless", f"--gl={gl}", "--ticks=60", f"--stats={stats}"]
        subprocess.run(command, env=os.environ | ({"SHADOWS": "1"} if shadows else {}), check=True)
        return float(json.loads(stats.read_text())["frame_ms"]["p50"])


print("| Milliseconds a frame | Without | With | Ratio |\n|---|---|---|---|")
for title, gl in [("On the recording GL", "recording"), ("With pixels", "real")]:
    without, with_them = map(min, zip(*((frame(gl, False), frame(gl, True)) for _ in range(5)), strict=True))
    print(f"| {title} | {without:.3f} | {with_them:.3f} | {with_them / without:.1f} |")
