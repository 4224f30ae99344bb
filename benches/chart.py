"""Draws groups of horizontal bars as SVG."""

from html import escape

WIDTH, LABELS, ROW, HEADING = 380, 100, 20, 34


def bars(columns: list[dict[str, dict[str, float]]], ours: str) -> str:
    """Each column maps a title to its bars; those whose name starts with `ours` stand out."""
    parts = []
    height = 0
    for place, column in enumerate(columns):
        x, y = 16 + place * WIDTH, 0
        for title, values in column.items():
            y += HEADING
            parts.append(f'<text x="{x}" y="{y - 8}" font-weight="bold">{escape(title)}</text>')
            for name, value in values.items():
                length = max(value, 0) / max(values.values()) * (WIDTH - LABELS - 80)
                color = "#d9532c" if name.startswith(ours) else "#8a97a6"
                figure = f"{value:.0f}" if value >= 100 else f"{value:.3g}"
                parts += [
                    f'<text x="{x}" y="{y + 13}">{escape(name)}</text>',
                    f'<rect x="{x + LABELS}" y="{y + 2}" width="{length:.1f}" height="14" '
                    + f'fill="{color}"/>',
                    f'<text x="{x + LABELS + length + 5:.1f}" y="{y + 13}">{figure} ms</text>',
                ]
                y += ROW
        height = max(height, y + 16)
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH * len(columns) + 16}" '
        f'height="{height}" font-family="sans-serif" font-size="12" fill="#222">'
    )
    background = '<rect width="100%" height="100%" fill="#fff"/>'
    return "\n".join([head, background, *parts, "</svg>\n"])
