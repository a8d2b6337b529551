"""Scanned pages, read by Tesseract where it is installed."""

import math
import os
import shutil
import subprocess
from itertools import groupby
from statistics import fmean, median
from typing import Any, NamedTuple

from moatcheck.reading.formats.builder import TextRun
from moatcheck.reading.formats.pdf.shapes import PdfPage, TextSpan
from moatcheck.reading.lines import width

_DOTS_PER_POINT = 300 / 72
_MOST_DOTS = 20_000_000
_SECONDS_PER_PAGE = 120
# Mean confidences out of 100. Japanese read as English scores below the first.
_LEGIBLE, _CLEAN = 70, 88


class Picture(NamedTuple):
    pgm: bytes
    scale: float
    size: tuple[float, float]


class _ScannedWord(NamedTuple):
    line: tuple[str, ...]
    left: float
    top: float
    right: float
    bottom: float
    confidence: float
    text: str


def installed() -> bool:
    return shutil.which("tesseract") is not None


def photograph(page: Any) -> Picture:
    across, down = page.get_size()
    scale = min(_DOTS_PER_POINT, math.sqrt(_MOST_DOTS / max(1, across * down)))
    bitmap = page.render(scale=scale, grayscale=True)
    dots, stride = bytes(bitmap.buffer), bitmap.stride
    rows = (dots[row * stride : row * stride + bitmap.width] for row in range(bitmap.height))
    pgm = f"P5 {bitmap.width} {bitmap.height} 255\n".encode() + b"".join(rows)
    bitmap.close()
    return Picture(pgm, scale, (across, down))


def recognise(picture: Picture, number: int) -> PdfPage | None:
    """None where the result is too doubtful to check figures by."""
    words = _words(picture, "eng")
    if _confidence(words) < _CLEAN and "jpn" in _tesseract(["--list-langs"]).split():
        words = max(words, _words(picture, "jpn+eng"), key=_confidence)
    if _confidence(words) < _LEGIBLE:
        return None
    lines = [list(line) for _, line in groupby(words, key=lambda word: word.line)]
    # Heights vary with the letters in a line, so one size stands for the page.
    size = median(max(w.bottom for w in line) - min(w.top for w in line) for line in lines) * 1.05
    return PdfPage(*picture.size, [span for line in lines for span in _spans(line, size, number)])


def _tesseract(arguments: list[str], data: bytes = b"") -> str:
    try:
        done = subprocess.run(
            ["tesseract", *arguments],
            input=data,
            capture_output=True,
            timeout=_SECONDS_PER_PAGE,
            # Its threads slow it down on a laptop's few cores.
            env={**os.environ, "OMP_THREAD_LIMIT": "1"},
            check=True,
        )
    except (OSError, subprocess.SubprocessError):
        return ""
    return done.stdout.decode(errors="replace")


def _words(picture: Picture, languages: str) -> list[_ScannedWord]:
    dpi = str(round(picture.scale * 72))
    table = _tesseract(["stdin", "stdout", "-l", languages, "--dpi", dpi, "tsv"], picture.pgm)
    words = []
    for fields in (line.split("\t") for line in table.splitlines()[1:]):
        if len(fields) == 12 and fields[11].strip():
            left, top, across, down = (int(field) / picture.scale for field in fields[6:10])
            box = (left, top, left + across, top + down)
            words.append(
                _ScannedWord(tuple(fields[2:5]), *box, float(fields[10]), fields[11].strip())
            )
    return words


def _confidence(words: list[_ScannedWord]) -> float:
    return fmean(word.confidence for word in words) if words else 0.0


def _spans(line: list[_ScannedWord], size: float, number: int) -> list[TextSpan]:
    baseline = median(word.bottom for word in line)
    spans: list[TextSpan] = []
    for word in line:
        if spans and word.left - spans[-1].right < 1.5 * size:
            spaced = width(spans[-1].runs[-1].text[-1] + word.text[0]) == 2
            spans[-1].runs.append(TextRun(" " * spaced + word.text, page=number))
            spans[-1].right = word.right
        else:
            spans.append(
                TextSpan([TextRun(word.text, page=number)], word.left, word.right, baseline, size)
            )
    return spans
