"""The reviewers' answers, and each approval or revocation. Rows are only ever added."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal

from sqlalchemy import JSON, Column, Connection, ForeignKey, Integer, Table, insert, select

from moatcheck.schemas.feedback import Answer
from moatcheck.store.tables import Moment, UserText, metadata

FeedbackStatus = Literal["pending", "approved", "revoked"]

feedback = Table(
    "feedback",
    metadata,
    Column("id", Integer, primary_key=True),
    # No foreign key: what the reviewer said outlives the run that it was said about.
    Column("run_id", UserText, nullable=False, index=True),
    Column("ticker", UserText, nullable=False),
    Column("reviewer", UserText, nullable=False),
    Column("added_at", Moment, nullable=False),
    Column("answer", JSON, nullable=False),
    Column("subject", JSON(none_as_null=True)),
)

feedback_decisions = Table(
    "feedback_decisions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("feedback_id", Integer, ForeignKey(feedback.c.id), nullable=False),
    Column("status", UserText, nullable=False),
    Column("decided_by", UserText, nullable=False),
    Column("decided_at", Moment, nullable=False),
    Column("rulebook_version", UserText, nullable=False),
)


@dataclass(frozen=True, slots=True)
class Decision:
    status: FeedbackStatus
    decided_by: str
    decided_at: datetime
    rulebook_version: str
    """The version that was in force after it."""


@dataclass(frozen=True, slots=True)
class StoredFeedback:
    id: int
    status: FeedbackStatus
    run_id: str
    ticker: str
    reviewer: str
    added_at: datetime
    answer: Answer
    subject: dict[str, Any] | None = field(hash=False)
    """The claim as it stood: `quote`, `label`, `stated`, `judged`. None for the whole report."""
    decisions: list[Decision] = field(hash=False)
    """Oldest first."""
    replaced_by: int | None = None
    """The answer about the same claim that is in force in its place."""

    @property
    def corrects(self) -> bool:
        """Only a score, a verdict or an edit can change a later run."""
        return bool(self.answer.score or self.answer.verdict or self.answer.edit)

    @property
    def in_force(self) -> bool:
        return self.status == "approved" and self.corrects and not self.replaced_by

    @property
    def waiting(self) -> bool:
        """Approving all that is pending would approve it."""
        return self.status == "pending" and not self.replaced_by


def add_feedback(
    connection: Connection,
    run_id: str,
    ticker: str,
    reviewer: str,
    answer: Answer,
    subject: dict[str, Any] | None,
) -> int:
    statement = insert(feedback).values(
        run_id=run_id,
        ticker=ticker,
        reviewer=reviewer,
        added_at=datetime.now(UTC),
        answer=answer.model_dump(mode="json", exclude_defaults=True),
        subject=subject,
    )
    return int(connection.execute(statement.returning(feedback.c.id)).scalar_one())


def add_decision(
    connection: Connection, id: int, status: FeedbackStatus, by: str, rulebook_version: str
) -> None:
    connection.execute(
        insert(feedback_decisions).values(
            feedback_id=id,
            status=status,
            decided_by=by,
            decided_at=datetime.now(UTC),
            rulebook_version=rulebook_version,
        )
    )


def list_feedback(connection: Connection) -> list[StoredFeedback]:
    """Oldest first."""
    entries = select(feedback).order_by(feedback.c.id)
    decided = select(feedback_decisions).join(feedback).order_by(feedback_decisions.c.id)
    decisions = defaultdict(list)
    for row in connection.execute(decided):
        decisions[row.feedback_id].append(
            Decision(row.status, row.decided_by, row.decided_at, row.rulebook_version)
        )
    return [
        StoredFeedback(
            id=row.id,
            status=decisions[row.id][-1].status if decisions[row.id] else "pending",
            run_id=row.run_id,
            ticker=row.ticker,
            reviewer=row.reviewer,
            added_at=row.added_at,
            answer=Answer.model_validate(row.answer),
            subject=row.subject,
            decisions=decisions[row.id],
        )
        for row in connection.execute(entries)
    ]
