"""Size, and CPU time a frame for varied sprites in headless Chromium, beside macroquad's web build."""

import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"))
SPRITES = 10_000
SECONDS = 6
FLAGS = (
    "--headless --remote-debugging-pipe --use-angle=swiftshader --enable-unsafe-swiftshader --no-first-run"
    " --disable-quic --disable-background-networking --disable-component-update --disable-sync"
    " --allow-file-access-from-files"
)
# Nothing reaches the rasteriser, which would be nearly all of the time. Uploads still do.
COUNT_FRAMES = """
window.frames_drawn = 0;
let drew = false;
for (const name of ["drawArrays", "drawElements"]) WebGLRenderingContext.prototype[name] = () => { drew = true };
const getExtension = WebGLRenderingContext.prototype.getExtension;
WebGLRenderingContext.prototype.getExtension = function (name) {
    const it = getExtension.call(this, name);
    if (it?.drawArraysInstancedANGLE) it.drawArraysInstancedANGLE = it.drawElementsInstancedANGLE = () => { drew = true };
    return it;
};
(function count() { frames_drawn += drew; drew = false; requestAnimationFrame(count) })();
"""


class Chromium:
    """One browser with one tab."""

    def __init__(self, profile: str) -> None:
        root = "--no-sandbox" if os.geteuid() == 0 else ""
        line = f'exec chromium {root} {FLAGS} --user-data-dir="$0" 3<&0 4>&1 >/dev/null 2>&1'
        self.process = subprocess.Popen(["sh", "-c", line, profile], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.sent = 0
        tab = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.tab = self.call("Target.attachToTarget", targetId=tab, flatten=True)["sessionId"]

    def call(self, method: str, tab: str | None = None, **params: object) -> Any:
        assert self.process.stdin and self.process.stdout
        self.sent += 1
        message = {"id": self.sent, "method": method, "params": params} | ({"sessionId": tab} if tab else {})
        self.process.stdin.write(json.dumps(message).encode() + b"\0")
        self.process.stdin.flush()
        while True:
            text = bytearray()
            while (byte := self.process.stdout.read(1)) not in (b"\0", b""):
                text += byte
            if (reply := json.loads(text)).get("id") == self.sent:
                return reply["result"]

    def reading(self) -> tuple[float, int]:
        """The CPU seconds of the pages' processes, Workers included, and the frames drawn."""
        processes = self.call("SystemInfo.getProcessInfo")["processInfo"]
        frames = self.call("Runtime.evaluate", self.tab, expression="frames_drawn")["result"]["value"]
        return sum(it["cpuTime"] for it in processes if it["type"] == "renderer"), frames


def cost(url: str) -> tuple[float, float]:
    """CPU milliseconds a frame, and frames a second."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        browser = Chromium(profile)
        browser.call("Page.enable", browser.tab)
        browser.call("Page.addScriptToEvaluateOnNewDocument", browser.tab, source=COUNT_FRAMES)
        browser.call("Page.navigate", browser.tab, url=url)
        time.sleep(5)
        cpu, frames = browser.reading()
        time.sleep(SECONDS)
        later_cpu, later_frames = browser.reading()
        browser.process.communicate()
    return (later_cpu - cpu) * 1e3 / (later_frames - frames), (later_frames - frames) / SECONDS


def build_macroquad(site: Path) -> None:
    project = ROOT / "benches/peers/macroquad"
    settings = ["opt-level='s'", "lto=true", "codegen-units=1", "panic='abort'", "strip=true"]
    cargo = ["cargo", "build", "--quiet", "--release", "--locked", "--target=wasm32-unknown-unknown"]
    cargo += [f"--target-dir={TARGET / 'peers'}", *(f"--config=profile.release.{it}" for it in settings)]
    subprocess.run(cargo, cwd=project, env=os.environ | {"PEER_ARGUMENTS": f"varied {SPRITES} 1 1000000"}, check=True)
    packages = json.loads(subprocess.check_output(["cargo", "metadata", "--format-version=1"], cwd=project))["packages"]
    miniquad = next(Path(it["manifest_path"]).parent for it in packages if it["name"] == "miniquad")
    site.mkdir()
    (site / "gl.js").write_bytes((miniquad / "js/gl.js").read_bytes())
    (site / "peer.wasm").write_bytes((TARGET / "peers/wasm32-unknown-unknown/release/macroquad-peer.wasm").read_bytes())
    canvas = '<canvas id="glcanvas" style="position:fixed;inset:0;width:100%;height:100%"></canvas>'
    (site / "index.html").write_text(f'{canvas}<script src="gl.js"></script><script>load("peer.wasm")</script>')


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        sites = Path(scratch)
        web = [str(TARGET / "release/tickreel"), "web"]
        subprocess.run([*web, ".", "--example=spin", "-o", sites / "spin"], cwd=ROOT, stdout=sys.stderr, check=True)
        subprocess.run([*web, "demos", "--no-default-features", "-o", sites / "demos"], cwd=ROOT, stdout=sys.stderr, check=True)
        build_macroquad(sites / "macroquad")
        varied = f"file://{sites}/demos/index.html?args=scene+varied+--count+{SPRITES}"
        print("| Program | Gzipped kB | CPU ms a frame | Frames a second |\n|---|---|---|---|")
        for name, site, url in [("Tickreel", "spin", varied), ("macroquad", "macroquad", f"file://{sites}/macroquad/index.html")]:
            size = sum(len(gzip.compress(file.read_bytes())) for file in (sites / site).iterdir())
            milliseconds, rate = min(cost(url) for _ in range(2))
            print(f"| {name} | {size / 1000:.0f} | {milliseconds:.2f} | {rate:.0f} |")


if __name__ == "__main__":
    main()
