"""Bar and line charts, as SVG."""

import math
from collections.abc import Callable, Iterable
from html import escape

COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00"]  # Okabe and Ito's, for colour-blind readers.
DASHES = ["none", "6 4", "2 3"]
WIDTH = 760
Scale = Callable[[float], float]


def text(x: float, y: float, words: str, anchor: str = "middle", style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {style}>{escape(words)}</text>'


def rule(x1: float, y1: float, x2: float, y2: float, style: str = 'stroke="#ddd"') -> str:
    return f'<line x1="{x1:.1f}" y1="{y1:.1f}" x2="{x2:.1f}" y2="{y2:.1f}" {style}/>'


def picture(title: str, height: float, parts: Iterable[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" font-family="sans-serif"'
        f' font-size="13">\n<rect width="100%" height="100%" fill="white"/>\n'
        + "\n".join([text(WIDTH / 2, 24, title, style='font-weight="bold"'), *parts, "</svg>\n"])
    )


def axis(values: Iterable[float], base: int, start: float, end: float) -> tuple[Scale, list[float]]:
    """Return where a value lies between two positions, and the powers of the base that enclose all values."""
    powers = [round(math.log(value, base), 9) for value in values]
    low = math.floor(min(powers))
    high = max(math.ceil(max(powers)), low + 1)
    ticks = [float(base) ** power for power in range(low, high + 1)]
    return lambda value: start + (end - start) * (math.log(value, base) - low) / (high - low), ticks


def share_axis(values: list[float], start: float, end: float) -> tuple[Scale, list[float]]:
    ticks = [fifth / 5 for fifth in range(math.floor(5 * max(values)) + 2)]
    return lambda value: start + (end - start) * value / ticks[-1], ticks


def times(power: float) -> str:
    return f"{power:g}x" if power >= 1 else f"1/{1 / power:g}"


def ratio_bars(title: str, ratios: dict[str, float], decimals: int = 1) -> str:
    """Bars start at 1, so that a loss points the other way."""
    bottom = 44 + 26 * len(ratios)
    place, ticks = axis([1, *ratios.values()], 2, 290, WIDTH - 60)
    parts = [rule(place(tick), 38, place(tick), bottom) + text(place(tick), bottom + 18, times(tick)) for tick in ticks]
    for row, (label, ratio) in enumerate(ratios.items()):
        left, right = sorted([place(1), place(ratio)])
        y = 44 + 26 * row
        parts.append(f'<rect x="{left:.1f}" y="{y}" width="{right - left:.1f}" height="18" fill="{COLOURS[ratio < 1]}"/>')
        parts += [text(280, y + 14, label, "end"), text(right + 6, y + 14, f"{ratio:.{decimals}f}x", "start")]
    return picture(title, bottom + 32, parts)


def lines(title: str, x_name: str, base: int, series: dict[str, list[tuple[float, float]]], shares: bool = False) -> str:
    """With `shares`, the upright axis is in percent, and starts at 0."""
    left, right, top, bottom = 70, WIDTH - 180, 44, 370
    across, x_ticks = axis((x for points in series.values() for x, _ in points), base, left, right)
    heights = [y for points in series.values() for _, y in points]
    up, y_ticks = share_axis(heights, bottom, top) if shares else axis(heights, base, bottom, top)
    if base == 2 and len(y_ticks) <= 4:
        y_ticks += [tick * step for tick in y_ticks[:-1] for step in (1.25, 1.5, 1.75)]
    parts = [text((left + right) / 2, bottom + 40, x_name)]
    parts += [rule(across(x), top, across(x), bottom) + text(across(x), bottom + 18, f"{x:,.0f}") for x in x_ticks]
    parts += [rule(left, up(y), right, up(y)) + text(left - 8, up(y) + 4, f"{y:.0%}" if shares else f"{y:g}", "end") for y in y_ticks]
    parts += [rule(left, up(1), right, up(1), 'stroke="#666"')] if shares else []
    for row, (label, points) in enumerate(series.items()):
        colour = COLOURS[row % len(COLOURS)]
        stroke = f'stroke="{colour}" stroke-width="2" stroke-dasharray="{DASHES[row // len(COLOURS) % len(DASHES)]}"'
        parts.append(f'<polyline points="{" ".join(f"{across(x):.1f},{up(y):.1f}" for x, y in points)}" fill="none" {stroke}/>')
        parts += [f'<circle cx="{across(x):.1f}" cy="{up(y):.1f}" r="3" fill="{colour}"/>' for x, y in points]
        y = top + 8 + 22 * row
        parts += [rule(right + 20, y, right + 46, y, stroke), text(right + 52, y + 4, label, "start")]
    return picture(title, bottom + 54, parts)
