"""Check a report or one claim: choose the filings and the engine, run the nodes, keep the run."""

from moatcheck.service.checking.report import DEMO, CheckResult, check, demo
from moatcheck.service.checking.statement import verify

__all__ = ["DEMO", "CheckResult", "check", "demo", "verify"]
