"""Time reading a long note in each format, at one size and at ten times that size.

Usage: python benchmarks/readers.py REPORT.md...
"""

import runpy
import sys
import time
from pathlib import Path

from moatcheck.reading.formats import read_document
from moatcheck.reading.sentences import sentences

NOTE_BYTES = 120_000
WRITERS = Path(__file__).parents[1] / "tests" / "reading" / "formats" / "conftest.py"


def seconds(name: str, data: bytes) -> float:
    start = time.process_time()
    sentences(read_document(name, data))
    return time.process_time() - start


def main(paths: list[str]) -> None:
    writers = runpy.run_path(str(WRITERS))
    report = "".join(Path(path).read_text(encoding="utf-8") + "\n" for path in paths)
    copies = max(1, round(NOTE_BYTES / len(report.encode())))
    size = len(report.encode()) * copies // 1000
    print(f"CPU seconds for {size} KB of Markdown, and for ten times as much")
    for form, write in {
        "md": str.encode,
        "html": writers["to_html"],
        "docx": writers["to_docx"],
        "pdf": writers["to_pdf"],
    }.items():
        seconds(f"warm.{form}", write(report))
        times = (seconds(f"note.{form}", write(report * copies * n)) for n in (1, 10))
        print(f"{form:5}", *(f"{taken:7.2f}" for taken in times))


if __name__ == "__main__":
    main(sys.argv[1:])
