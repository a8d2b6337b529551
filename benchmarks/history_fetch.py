"""What a ten-year note downloads from a loopback EDGAR, and what loading company facts costs.

    python benchmarks/history_fetch.py ../shared

The note cites revenue, a segment and an adjusted figure for each of NVIDIA's last 40 quarters.
Real reports and releases exist for 15. The others are stood in for by a real one of the same form,
so they have the right size but settle nothing, and everything that might is then asked for.
Bytes are counted uncompressed.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from datetime import date, timedelta
from pathlib import Path

from loopback_edgar import LoopbackEdgar, ServedFiling, serving
from processes import MOATCHECK, environment, run

from moatcheck.kb.filings.parse import parse_filing

QUARTERS = 40
LOAD = """
import sys, time
from pathlib import Path
from moatcheck.kb.figures.table import fact_table
from moatcheck.kb.filings.cache import load_filing
from moatcheck.settings import Settings
imported = time.process_time()
fact_table("T", [load_filing("facts.json", Path(sys.argv[1]).read_bytes(), Settings())])
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM")).split()[1]
print(f"{time.process_time() - imported:.2f} s of CPU after {imported:.2f} s to start, "
      f"{int(peak) // 1024} MB for the whole process")
"""


def filings(shared: Path) -> list[ServedFiling]:
    """A report and a release for each quarter, newest first."""
    real: dict[str, dict[date, bytes]] = {}
    for path in sorted((shared / "data/filings").glob("NVDA-*.htm")):
        filing = parse_filing(path.name, path.read_bytes())
        assert filing.period
        form = filing.form if filing.form.startswith("10-") else "8-K"
        real.setdefault(form, {})[filing.period.end] = path.read_bytes()
    last, listed = max(real["8-K"]), []
    for back in range(QUARTERS):
        about = last - timedelta(round(back * 91.31))
        for form in ("10-K" if back % 4 == 3 else "10-Q", "8-K"):
            nearest = min(real[form], key=lambda day: abs(day - about))
            end = nearest if abs(nearest - about).days < 20 else about
            filed = str(end + timedelta(25))
            accession = f"0001045810-{filed[2:4]}-{len(listed):06}"
            period = filed if form == "8-K" else str(end)
            listed.append(ServedFiling(accession, form, filed, period, real[form][nearest]))
    return listed


def note() -> str:
    entries = ["# NVIDIA (NVDA)"]
    for back in range(QUARTERS):
        year, quarter = divmod(2026 * 4 + 2 - back, 4)
        entries.append(
            f"## Q{quarter + 1} FY{year}\n\nRevenue grew 21% year over year. Data Center revenue "
            "was $1.9 billion. Non-GAAP gross margin was 61.3%."
        )
    return "\n\n".join(entries)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--note", type=Path, help="another note on NVIDIA")
    args = parser.parse_args()
    for path in sorted((args.shared / "data/edgar").glob("companyfacts-*.json")):
        with tempfile.TemporaryDirectory() as home:
            print(path.name, end=": ", flush=True)
            command = [sys.executable, "-c", LOAD, str(path)]
            subprocess.run(command, env=environment(home), check=True)

    facts = (args.shared / "data/edgar/companyfacts-NVDA.json").read_bytes()
    edgar = LoopbackEdgar("NVDA", facts, filings(args.shared))
    with tempfile.TemporaryDirectory() as folder, serving(edgar) as mock:
        text = args.note.read_text(encoding="utf-8") if args.note else note()
        Path(folder, "note.md").write_text(text, encoding="utf-8")
        command = [*MOATCHECK, "check", Path(folder, "note.md"), "-t", "NVDA", "--out", folder]
        for name in ("first check", "second check"):
            edgar.sent.clear()
            cost = run(command, Path(folder, "home"), variables=mock)
            claims = json.loads(Path(folder, "claims.json").read_bytes())["claims"]
            verdicts = Counter(
                claim["unverifiable_reason"] or claim["verification_status"]
                for claim in claims
                if claim["claim_type"] == "factual_claim"
            )
            print(
                f"{name}: {sum(size for _, size in edgar.sent) / 1e6:.1f} MB in {len(edgar.sent)} "
                f"requests, {cost}; {dict(verdicts)}"
            )


if __name__ == "__main__":
    main()
