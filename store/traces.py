"""Each node's input, output and time, written as a run goes so that others can follow it."""

from sqlalchemy import (
    JSON,
    Column,
    Connection,
    Float,
    ForeignKey,
    Integer,
    Table,
    delete,
    select,
    update,
)

from moatcheck.schemas.trace import NodeTrace
from moatcheck.store.runs import runs
from moatcheck.store.tables import UserText, metadata, upsert

traces = Table(
    "traces",
    metadata,
    Column("run_id", UserText, ForeignKey(runs.c.id, ondelete="CASCADE"), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("node", UserText, nullable=False),
    Column("engine", UserText, nullable=False),
    Column("status", UserText, nullable=False),
    Column("error", UserText),
    Column("seconds", Float, nullable=False),
    Column("inputs", JSON, nullable=False),
    Column("output", JSON(none_as_null=True)),
)


def save_trace(connection: Connection, run_id: str, trace: NodeTrace) -> None:
    upsert(connection, traces, {"run_id": run_id, **dict(trace)})


def fail_running_traces(connection: Connection, run_id: str, error: str | None) -> None:
    """For a run that ended without telling its node."""
    running = (traces.c.run_id == run_id) & (traces.c.status == "running")
    connection.execute(update(traces).where(running).values(status="failed", error=error))


def clear_traces(connection: Connection, run_id: str) -> None:
    connection.execute(delete(traces).where(traces.c.run_id == run_id))


def list_traces(connection: Connection, run_id: str, *, outputs: bool = True) -> list[NodeTrace]:
    """In the nodes' order. Without `outputs` it is cheap enough to poll."""
    columns = [traces.c[name] for name in NodeTrace.model_fields if outputs or name != "output"]
    query = select(*columns).where(traces.c.run_id == run_id).order_by(traces.c.position)
    return [NodeTrace(**row) for row in connection.execute(query).mappings()]
