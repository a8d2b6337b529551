"""How well tables are read without their XBRL tags, and how long parsing takes.

Each filing is parsed as filed and again with every tag removed; the tags are the answer key.

    python benchmarks/untagged_tables.py FOLDER [--misses]
"""

import argparse
import re
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from moatcheck.kb.filings.model import FiledFigure, Filing
from moatcheck.kb.filings.parse import parse_filing
from moatcheck.kb.filings.tables.cells import printed_number

TAGS = re.compile(rb"<ix:header>.*?</ix:header>|</?ix:\w+[^>]*>", re.S)
ASPECTS = ("found", "date", "length", "unit", "scale", "sign")


def cells(filing: Filing) -> dict[object, FiledFigure]:
    return {
        (filing.passages[figure.passage].text, figure.row, figure.cell): figure
        for figure in filing.figures
        if figure.row is not None and printed_number(figure.printed)
    }


def outcomes(key: FiledFigure, read: FiledFigure | None) -> Iterator[tuple[str, str]]:
    def judged(aspect: str, unsure: bool, right: bool) -> tuple[str, str]:
        return aspect, "unsure" if unsure else "right" if right else "wrong"

    yield judged("found", read is None, True)
    if read is None or key.period is None:
        return
    period = read.period
    # An opening balance may be dated on the first day of a year or on the last of the one before.
    same_day = period is not None and abs((period.end - key.period.end).days) <= 7
    yield judged("date", period is None, same_day)
    if period and same_day:
        yield judged("length", period.months is None, period.months == key.period.months)
    if key.value and key.unit != "unknown":
        yield judged("unit", read.unit == "unknown", read.unit == key.unit)
        yield judged("scale", not read.scale_known, abs(read.value) == abs(key.value))
        # XBRL gives costs as positive even where they are printed in brackets.
        yield judged("sign", False, (read.value < 0) == bool(re.search(r"[(−-]", key.printed[:3])))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--misses", action="store_true", help="show one miss of each table")
    arguments = parser.parse_args()
    counts: Counter[tuple[str, str]] = Counter()
    for path in sorted(arguments.folder.iterdir()):
        data = path.read_bytes()
        started = time.process_time()
        filed = parse_filing(path.name, data)
        print(f"{path.name}: {len(data) / 1e6:.1f} MB in {time.process_time() - started:.2f} s")
        if not any(figure.concept for figure in filed.figures):
            continue
        stripped = parse_filing(path.name, TAGS.sub(b"", data))
        if (stripped.period, stripped.tickers[:1]) != (filed.period, filed.tickers[:1]):
            print(f"  without tags: {stripped.period}, {stripped.tickers}")
        read = cells(stripped)
        misses: dict[tuple[object, ...], list[str]] = {}
        for place, key in cells(filed).items():
            for aspect, outcome in outcomes(key, read.get(place)) if key.concept else ():
                counts[aspect, outcome] += 1
                if outcome != "right":
                    line = describe(filed, key, read.get(place))
                    misses.setdefault((aspect, outcome, key.passage), []).append(line)
        for miss, lines in misses.items() if arguments.misses else ():
            print(" ", *miss[:2], len(lines), path.name[:9], miss[2], lines[len(lines) // 2])
    for aspect in ASPECTS:
        right, unsure, wrong = (counts[aspect, kind] for kind in ("right", "unsure", "wrong"))
        total = (right + unsure + wrong) or 1
        print(
            f"{aspect:7}{total:7,} cells: {right / total:6.1%} right, "
            f"{unsure / total:5.1%} unsure, {wrong / total:6.2%} wrong"
        )


def describe(filing: Filing, key: FiledFigure, read: FiledFigure | None) -> str:
    def brief(figure: FiledFigure) -> str:
        period = figure.period and f"{figure.period.end}/{figure.period.months}"
        return f"{figure.unit} {figure.step:.0e} {period}"

    where = " > ".join(text[:40] for text in (*key.groups[-1:], key.label, key.printed))
    title = filing.passages[key.passage].title[-70:]
    return (
        f"[{title}] {' / '.join(key.columns)[:70]} # {where}: {brief(key)} ≠ {read and brief(read)}"
    )


if __name__ == "__main__":
    main()
