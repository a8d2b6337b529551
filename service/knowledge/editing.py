"""Change one rule: see which scores would move, then save it as a new version."""

import hashlib
from dataclasses import dataclass

from moatcheck.errors import InputError
from moatcheck.kb.rulebook import Rule, Rulebook
from moatcheck.pipeline.engine import local_engine
from moatcheck.pipeline.scoring import Scored, rescored, scored_claims, with_revised
from moatcheck.schemas.claims import ExtractedFact
from moatcheck.schemas.stages import CheckedClaims, ExtractedClaims
from moatcheck.service.knowledge.rulebook import add_version, current_rulebook, rulebook_to_change
from moatcheck.settings import Settings
from moatcheck.store import runs
from moatcheck.store.database import snapshot, transaction
from moatcheck.store.runs import StoredRun
from moatcheck.store.traces import list_traces

# Each is scored twice while the reviewer waits.
MOST_COMPANIES = 30


@dataclass(frozen=True, slots=True)
class Move:
    run: StoredRun
    before: Scored
    after: Scored


@dataclass(frozen=True, slots=True)
class Effect:
    companies: int
    scores: int
    """How many were tried."""
    moves: list[Move]
    """The largest first. One that only a wrong fact holds at 10 is among them."""


def edition_of(rule: Rule) -> str:
    """Follows this rule alone, where the rulebook's version changes with every approval."""
    return hashlib.sha256(rule.model_dump_json().encode()).hexdigest()[:12]


def try_rule(rule: Rule, edition: str, settings: Settings) -> Effect:
    """Score each company's latest check with and without the edit. Nothing is stored."""
    current = current_rulebook(settings)
    edited = _with_rule(current, rule, edition)
    latest: dict[str, StoredRun] = {}
    with snapshot(settings) as connection:
        for run in runs.list_runs(connection):
            if run.status == "succeeded" and len(latest) < MOST_COMPANIES:
                latest.setdefault(run.ticker, run)
    tried = [move for run in latest.values() for move in _tried(run, current, edited, settings)]
    moves = sorted((move for move in tried if any(_size(move))), key=_size, reverse=True)
    return Effect(len(latest), len(tried), moves)


def save_rule(rule: Rule, edition: str, *, by: str, settings: Settings) -> str:
    """`edition` is that of the rule that was edited. Returns the version now in force."""
    with transaction(settings) as connection:
        current = rulebook_to_change(connection)
        edited = _with_rule(current, rule, edition)
        return add_version(connection, current, edited, f"{rule.id} edited by {by}")


def _with_rule(rulebook: Rulebook, rule: Rule, edition: str) -> Rulebook:
    if not any(old.id == rule.id and edition_of(old) == edition for old in rulebook.rules):
        raise InputError(f"{rule.id}: was changed after you opened it. Open it again.")
    rules = tuple(rule if old.id == rule.id else old for old in rulebook.rules)
    return rulebook.model_copy(update={"rules": rules})


def _tried(run: StoredRun, current: Rulebook, edited: Rulebook, settings: Settings) -> list[Move]:
    """Nodes 2 and 4 again, over what nodes 1 and 3 gave."""
    with snapshot(settings) as connection:
        outputs = {trace.node: trace.output for trace in list_traces(connection, run.id)}
    extracted = ExtractedClaims.model_validate(outputs["extract_claims"])
    checked, engine = CheckedClaims.model_validate(outputs["check_facts"]), local_engine()

    def scored(rulebook: Rulebook) -> list[Scored]:
        ruled = engine.apply_rules(extracted, rulebook, settings).claims
        judged = {c.id: c.rule_evaluation for c in ruled if not isinstance(c, ExtractedFact)}
        revised = [rescored(claim, judged[claim.id], checked) for claim in scored_claims(checked)]
        return scored_claims(
            engine.verify_claims(with_revised(checked, revised), rulebook, settings)
        )

    return [Move(run, *pair) for pair in zip(scored(current), scored(edited), strict=True)]


def _size(move: Move) -> tuple[int, int]:
    """In the score, and in the score before the fact check."""
    was, now = move.before.rule_evaluation, move.after.rule_evaluation
    on_merit = (now.confidence_before_facts or 0) - (was.confidence_before_facts or 0)
    return abs(now.confidence - was.confidence), abs(on_merit)
