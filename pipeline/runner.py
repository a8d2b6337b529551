"""Run one node: time it, pass its output through the gate, and leave a trace."""

import time
from collections.abc import Callable
from typing import Any, TypeVar

from moatcheck.errors import CancelledError, GateError, OutsideServiceError
from moatcheck.llm import Usage, metered
from moatcheck.pipeline.engine import Engine
from moatcheck.schemas.base import Shape
from moatcheck.schemas.gates import Json, pass_gate
from moatcheck.schemas.run import ModelUsage, NodeTime, Run
from moatcheck.schemas.stages import Stage
from moatcheck.schemas.trace import NODES, Node, NodeTrace

Output = TypeVar("Output", bound=Shape)
Claims = TypeVar("Claims", bound=Stage)


class NodeRunner:
    """Serves one run, whose record it keeps up to date."""

    def __init__(
        self,
        engine: Engine,
        run: Run,
        report_text: str,
        on_trace: Callable[[NodeTrace], None] = lambda trace: None,
        cancelled: Callable[[], bool] = lambda: False,
    ) -> None:
        self._engine = engine
        self._run = run
        self._report_text = report_text
        self._on_trace = on_trace
        self._cancelled = cancelled
        self._claims: Json | None = None

    def __call__(
        self, node: Node, shape: type[Output], inputs: Json, call: Callable[[Engine], Output]
    ) -> Output:
        if self._cancelled():
            raise CancelledError(f"Run {self._run.id} was cancelled before node {node}.")
        trace = NodeTrace(
            position=NODES.index(node) + 1,
            node=node,
            engine=self._engine.name,
            status="running",
            inputs=inputs,
        )
        self._on_trace(trace)
        started = time.perf_counter()

        def ended(**outcome: Any) -> NodeTrace:
            seconds = round(time.perf_counter() - started, 3)
            return trace.model_copy(update={"seconds": seconds, **outcome})

        try:
            with metered() as usage:
                engine, valid, data = self._attempt(node, self._engine, call)
            # A lone claim skips node 2, so node 1's output is taken in that node's shape.
            output = valid if isinstance(valid, shape) else shape.model_validate(data)
        except Exception as error:
            self._on_trace(ended(status="failed", error=str(error) or type(error).__name__))
            raise
        trace = ended(status="succeeded", engine=engine.name, output=data)
        if isinstance(output, Stage):
            self._claims = data
            self._absorb(output.run)
        asked = None if usage == Usage() else ModelUsage.model_validate(usage, from_attributes=True)
        spent = NodeTime(node=node, seconds=trace.seconds, engine=engine.name, llm=asked)
        self._run = self._run.model_copy(update={"nodes": [*self._run.nodes, spent]})
        self._on_trace(trace)
        return output

    def stamped(self, claims: Claims) -> Claims:
        """With the run's record as it now stands."""
        return claims.model_copy(update={"run": self._run})

    def _attempt(
        self, node: Node, engine: Engine, call: Callable[[Engine], Shape]
    ) -> tuple[Engine, Shape, Json]:
        try:
            output = call(engine)
            passed = pass_gate(node, output, report_text=self._report_text, earlier=self._claims)
        except (GateError, OutsideServiceError) as error:
            if engine.fallback is None:
                raise
            warning = (
                f"The {engine.fallback.name} engine ran {node} after {engine.name} failed: {error}"
            )
            self._run = self._run.model_copy(update={"warnings": [*self._run.warnings, warning]})
            return self._attempt(node, engine.fallback, call)
        return engine, *passed

    def _absorb(self, returned: Run | None) -> None:
        """A node may add to the record, but cannot lose a warning or a time."""
        if returned is not None:
            warnings = list(dict.fromkeys([*self._run.warnings, *returned.warnings]))
            self._run = returned.model_copy(update={"warnings": warnings, "nodes": self._run.nodes})
