#!/usr/bin/env python3
"""Draws the JSON of scripts/bench as an SVG bar chart. Usage: chart.py RESULTS.json >CHART.svg"""

import json
import math
import sys
from html import escape

WIDTH, ROW, GAP, TOP = 760, 20, 10, 56
LEFT, RIGHT = 270, 710
TICKS = (0.25, 0.5, 1, 2, 4, 8, 16, 32, 64)


def position(ratio: float) -> float:
    """On a logarithmic axis, so that twice as fast and half as fast are bars of one length."""
    share = math.log(ratio / TICKS[0]) / math.log(TICKS[-1] / TICKS[0])
    return LEFT + (RIGHT - LEFT) * min(max(share, 0), 1)


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(words)}</text>'


def bar(y: float, peer: str, ratio: float) -> list[str]:
    start, end = sorted((position(1), position(ratio)))
    colour = "#2a78c2" if ratio >= 1 else "#d9822b"
    return [
        text(LEFT - 12, y + 12, peer, 'text-anchor="end"'),
        f'<rect x="{start:.1f}" y="{y}" width="{end - start:.1f}" height="{ROW - 5}" fill="{colour}"/>',
        text(end + 5, y + 12, f"{ratio:.0f}" if ratio >= 10 else f"{ratio:.2g}"),
    ]


def chart(results: list[dict]) -> str:
    bars, y, work = [], TOP, None
    # A name with a slash is a variation, on another shape or instruction set. The effects are costs, not races.
    for result in (each for each in results if "/" not in each["work"] and each["work"] != "effects"):
        if result["work"] != work:
            work, y = result["work"], y + GAP
            bars.append(text(12, y + 12, work, 'font-weight="bold"'))
        bars += bar(y, result["peer"], result["ratio"])
        y += ROW
    axis = [text(LEFT, 22, "The peer's time over Twofold's: right of 1×, Twofold is faster")]
    for tick in TICKS:
        x, colour = position(tick), "#555" if tick == 1 else "#e4e4e4"
        axis.append(f'<path d="M{x:.1f} {TOP}V{y}" stroke="{colour}"/>')
        axis.append(text(x, TOP - 8, f"{tick}×", 'text-anchor="middle"'))
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {y + GAP}" width="{WIDTH}" '
        'font-family="sans-serif" font-size="13" fill="#222">',
        '<rect width="100%" height="100%" fill="white"/>', *axis, *bars, "</svg>",
    ])


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with open(sys.argv[1], encoding="utf-8") as file:
        print(chart(json.load(file)))
