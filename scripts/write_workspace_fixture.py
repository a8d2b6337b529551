"""Keep a small workspace of this release, which every later release must open.

    python scripts/write_workspace_fixture.py

Run it once for each release. Never write a released version's fixture again.
"""

import lzma
import os
import socket
import sqlite3
import sys
import tempfile
import tomllib
from contextlib import closing
from pathlib import Path

from moatcheck.service import api, jobs

ROOT = Path(__file__).resolve().parents[1]
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
FIXTURE = ROOT / "tests" / "service" / "workspaces" / f"{VERSION}.sql.xz"
NOTE = "# Tarnwick Supply (TRNW)\n\n14 May 2025.\n\nNet sales grew 14.8% in 2024.\n"
PATTERN = """\
id: H
title: One person
description: The advantage would leave with its founder.
band: [10, 30]
cues: [founder ... genius]
"""


def fill_workspace(folder: Path) -> None:
    """The demo's filing and run, two approved answers, a team's own pattern, a batch with a good
    and a bad row, and a job that is still waiting."""
    demo = api.demo()
    advantage, fact = demo.claims.advantages[0], demo.contradicted[0]
    (folder / "feedback.csv").write_text(
        "run,reviewer,claim,score,answer,verdict,note\n"
        f"{demo.run.id},Growth desk,{advantage.id},30,Nothing shows a cost gap.,,\n"
        f",,{fact.id},,,verified,The company's own definition\n"
    )
    api.import_feedback(folder / "feedback.csv")
    api.approve_feedback(None, by="Growth desk")

    api.export_rulebook("rules")
    (folder / "rules" / "patterns" / "H.yaml").write_text(PATTERN)
    api.import_rulebook("rules")

    (folder / "note.md").write_text(NOTE)
    (folder / "damaged.pdf").write_text("Not a PDF")
    (folder / "coverage.csv").write_text("ticker,report\nTRNW,note.md\nTRNW,damaged.pdf\n")
    api.run_batch("coverage.csv", "results")
    jobs.submit_check(api.Upload("waiting.md", NOTE.encode()))


def main() -> None:
    for name in list(os.environ):
        if name.startswith("MOATCHECK_") and name != "MOATCHECK_MODEL_CACHE":
            del os.environ[name]
    socket.gethostname = lambda: "host"  # A worker's id holds it.
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.chdir(folder)
        os.environ["MOATCHECK_HOME"] = str(folder / "home")
        fill_workspace(folder)
        with closing(sqlite3.connect(folder / "home" / "moatcheck.db")) as database:
            dump = "\n".join(database.iterdump())
    for path in (folder, ROOT, Path.home()):
        if f"{path}/" in dump or f"{path}/".encode().hex().upper() in dump:
            sys.exit(f"The workspace names {path}, a folder of this machine.")
    FIXTURE.parent.mkdir(exist_ok=True)
    FIXTURE.write_bytes(lzma.compress(dump.encode()))
    print(f"Wrote {FIXTURE.relative_to(ROOT)}: {FIXTURE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
