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

from processes import MOATCHECK, environment, run

from moatcheck.kb.filings.parse import parse_filing

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "service" / "edgar"))
from conftest import MockEdgar

CIK, QUARTERS = 1045810, 40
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


def add_nvidia(edgar: MockEdgar, shared: Path) -> None:
    """Its company facts, and a report and a release for each quarter."""
    edgar.cik, edgar.companies = CIK, [[CIK, "NVIDIA CORP", "NVDA", "Nasdaq"]]
    facts = (shared / "data/edgar/companyfacts-NVDA.json").read_bytes()
    edgar.files[f"/api/xbrl/companyfacts/CIK{CIK:010}.json"] = facts
    real: dict[str, dict[date, str]] = {}
    for path in sorted((shared / "data/filings").glob("NVDA-*.htm")):
        filing = parse_filing(path.name, path.read_bytes())
        assert filing.period
        form = filing.form if filing.form.startswith("10-") else "8-K"
        real.setdefault(form, {})[filing.period.end] = path.read_text("utf-8")
    last = max(real["8-K"])
    for back in range(QUARTERS):
        about = last - timedelta(round(back * 91.31))
        for form in ("10-K" if back % 4 == 3 else "10-Q", "8-K"):
            nearest = min(real[form], key=lambda day: abs(day - about))
            end = nearest if abs(nearest - about).days < 20 else about
            filed, text = str(end + timedelta(25)), real[form][nearest]
            if form == "8-K":
                edgar.file(form, filed, filed, "2.02", "Results", [("EX-99.1", "ex.htm", text)])
            else:
                edgar.file(form, filed, str(end), main=text)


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
    args = parser.parse_args()
    for path in sorted((args.shared / "data/edgar").glob("companyfacts-*.json")):
        with tempfile.TemporaryDirectory() as home:
            print(path.name, end=": ", flush=True)
            command = [sys.executable, "-c", LOAD, str(path)]
            subprocess.run(command, env=environment(home), check=True)

    with tempfile.TemporaryDirectory() as folder, MockEdgar.serving() as edgar:
        add_nvidia(edgar, args.shared)
        Path(folder, "note.md").write_text(note(), encoding="utf-8")
        command = [*MOATCHECK, "check", Path(folder, "note.md"), "-t", "NVDA", "--out", folder]
        for name in ("first check", "second check"):
            edgar.sent, edgar.requests = 0, []
            cost = run(command, Path(folder, "home"), variables=edgar.environment())
            claims = json.loads(Path(folder, "claims.json").read_bytes())["claims"]
            verdicts = Counter(
                claim["unverifiable_reason"] or claim["verification_status"]
                for claim in claims
                if claim["claim_type"] == "factual_claim"
            )
            print(
                f"{name}: {edgar.sent / 1e6:.1f} MB in {len(edgar.requests)} "
                f"requests, {cost}; {dict(verdicts)}"
            )


if __name__ == "__main__":
    main()
