"""The local judge: it notices signals in a claim, and the rulebook says what they are worth."""

from moatcheck.pipeline.judge.case import ArguedClaim, cases_of
from moatcheck.pipeline.judge.judge import JUDGE, Judge, judge_for

__all__ = ["JUDGE", "ArguedClaim", "Judge", "cases_of", "judge_for"]
