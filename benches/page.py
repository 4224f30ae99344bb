"""page.py PART [--write]: prints the table on standard input, and can put it in the page of figures."""

import re
import sys
from pathlib import Path

PAGE = Path(__file__).resolve().parent.parent / "docs/performance.md"

Rows = list[list[str]]


def table(rows: Rows) -> str:
    lines = ["| " + " | ".join(row) + " |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])


def report(part: str, text: str, write: bool) -> None:
    """With `write`, replaces what stands between the part's two markers."""
    if not text:
        sys.exit(f"`{part}` measured nothing")
    print(text, end="\n\n", flush=True)
    if write:
        between = re.compile(f"(?<=<!-- {part} -->\n).*?(?=<!-- /{part} -->)", re.DOTALL)
        page, found = between.subn(lambda _: text + "\n", PAGE.read_text())
        if found != 1:
            sys.exit(f"{PAGE} has no place for `{part}`")
        PAGE.write_text(page)


if __name__ == "__main__":
    report(sys.argv[1], sys.stdin.read().strip(), "--write" in sys.argv)
