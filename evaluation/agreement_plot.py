"""Agreement with the reviewer as an SVG that needs no script, font or style sheet."""

import math
from collections.abc import Callable, Sequence
from statistics import mean
from xml.etree.ElementTree import Element, SubElement, tostring

from moatcheck.evaluation.agreement import Agreement
from moatcheck.evaluation.intervals import BASELINE
from moatcheck.pipeline.wording import wording
from moatcheck.schemas.base import Language

# Few enough that early misses drop out, and enough that one claim does not make a trend.
WINDOW = 20
WIDTH, HEIGHT = 760, 400
LEFT, RIGHT, TOP, BOTTOM = 48, 736, 104, 344
INK, QUIET, GRID = "#17202e", "#5d6879", "#e3e6eb"
SERIES: dict[str, tuple[Callable[[Agreement], int], str, str]] = {
    "with_feedback": (lambda point: point.with_feedback, "#1f56b8", "none"),
    "rules_alone": (lambda point: point.rules_alone, "#c2710c", "7 4"),
    "always_50": (lambda point: BASELINE, "#8b95a5", "2 4"),
}


def recent_differences(points: Sequence[Agreement]) -> dict[str, list[float]]:
    """For each way of scoring, the mean absolute difference in the window up to each point."""
    windows = [points[max(0, end - WINDOW) : end] for end in range(1, len(points) + 1)]
    return {
        name: [mean(abs(score(point) - point.reviewer) for point in window) for window in windows]
        for name, (score, _, _) in SERIES.items()
    }


def agreement_svg(points: Sequence[Agreement], language: Language = "en") -> str:
    say = wording(language)
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {WIDTH} {HEIGHT}")
    svg.attrib |= {"role": "img", "font-family": "system-ui, sans-serif", "font-size": "13"}
    SubElement(svg, "title").text = say("plot.title")
    _add(svg, "rect", width=WIDTH, height=HEIGHT, fill="#fff")
    _add(svg, "text", say("plot.title"), x=20, y=30, fill=INK, font_size=17, font_weight=600)
    subtitle = say("plot.measure", window=WINDOW) if points else say("plot.empty")
    _add(svg, "text", subtitle, x=20, y=52, fill=QUIET)
    if not points:
        return tostring(svg, encoding="unicode")

    curves = recent_differences(points)
    highest = 10 * max(1, math.ceil(max(map(max, curves.values())) / 10))

    def x(count: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * count / len(points), 1)

    def y(difference: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * difference / highest, 1)

    for tick in range(0, highest + 1, 10):
        _add(svg, "line", x1=LEFT, x2=RIGHT, y1=y(tick), y2=y(tick), stroke=GRID)
        _add(svg, "text", str(tick), x=LEFT - 8, y=y(tick) + 4, fill=QUIET, text_anchor="end")
    for tick in range(0, len(points) + 1, _tick_step(len(points))):
        _add(svg, "text", str(tick), x=x(tick), y=BOTTOM + 20, fill=QUIET, text_anchor="middle")
    _add(
        svg, "text", say("plot.axis"), x=WIDTH / 2, y=HEIGHT - 12, fill=QUIET, text_anchor="middle"
    )

    # The last one drawn lies on top.
    for place, (name, (_, colour, dashes)) in reversed(list(enumerate(SERIES.items()))):
        curve, left = curves[name], 20 + 240 * place
        stroke = {"stroke": colour, "stroke_width": 2.2, "stroke_dasharray": dashes, "fill": "none"}
        path = " ".join(f"{x(count)},{y(value)}" for count, value in enumerate(curve, 1))
        _add(svg, "polyline", None, points=path, stroke_linejoin="round", **stroke)
        _add(svg, "circle", cx=RIGHT, cy=y(curve[-1]), r=3.5, fill=colour)
        _add(svg, "line", None, x1=left, x2=left + 26, y1=76, y2=76, **stroke)
        legend = f"{say(f'plot.{name}')}{say('report.colon')}{curve[-1]:.1f}"
        _add(svg, "text", legend, x=left + 34, y=80, fill=INK)
    return tostring(svg, encoding="unicode")


def _tick_step(count: int) -> int:
    steps = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    return int(next(step for step in steps if count / step <= 10))


def _add(parent: Element, tag: str, text: str | None = None, **attributes: object) -> None:
    named = {name.replace("_", "-"): str(value) for name, value in attributes.items()}
    SubElement(parent, tag, named).text = text
