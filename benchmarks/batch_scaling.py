"""Time and peak memory of `moatcheck batch`, as the number of reports grows.

    python benchmarks/batch_scaling.py [SIZE...]

Each size gets a new workspace. The reports are the demo's, each with figures of its own, and are
checked against the demo's filing. Where cores are shared, CPU time is the steadier measure.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from processes import MOATCHECK, run

from moatcheck.service.checking import DEMO


def write_manifest(folder: Path, size: int) -> Path:
    report = (DEMO / "report.md").read_text(encoding="utf-8")
    rows = ["ticker,report,filings"]
    for number in range(size):
        varied = report.replace("312", str(312 + number)).replace("$171", f"${171 + number}")
        (folder / f"{number}.md").write_text(varied, encoding="utf-8")
        rows.append(f'TRNW,{number}.md,"{DEMO / "10-K.htm"}"')
    (folder / "manifest.csv").write_text("\n".join(rows), encoding="utf-8")
    return folder / "manifest.csv"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", metavar="SIZE", type=int, nargs="*", default=[8, 32, 80])
    for size in parser.parse_args().sizes:
        with tempfile.TemporaryDirectory() as folder:
            manifest, out = write_manifest(Path(folder), size), Path(folder, "out")
            cost = run([*MOATCHECK, "batch", manifest, "--out", out])
            if (written := len(list(out.rglob("claims.json")))) != size:
                sys.exit(f"Only {written} of {size} reports have a claims.json.")
            print(f"{size} reports: {cost}")


if __name__ == "__main__":
    main()
