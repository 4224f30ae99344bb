"""The names that users type: the crate's features, and the commands and flags of the programs."""

import re
import subprocess
import tomllib
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def flags(program: Path, words: list[str]) -> Iterator[str]:
    """A command, each of its flags, and the same for each command under it."""
    text = subprocess.check_output([program, *words, "--help"], text=True)
    command = " ".join([program.name, *words])
    yield command
    for pair in re.findall(r"(?m)^ {2,6}(?:(-\w), )?(--[\w-]+)", text):
        yield from (f"{command} {flag}" for flag in pair if flag)
    listed = text.partition("\nCommands:\n")[2].partition("\n\n")[0]
    for name in re.findall(r"(?m)^  (?!help\b)(\S+)", listed):
        yield from flags(program, [*words, name])


def names(programs: Path) -> list[str]:
    features = tomllib.loads((ROOT / "Cargo.toml").read_text())["features"]
    return [*(f"feature {name}" for name in features if not name.startswith("_")),
            *flags(programs / "tickreel", []), *flags(programs / "tickreel-demos", ["cubes"])]
