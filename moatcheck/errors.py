"""Failures that a user can act on. A contradicted claim is a result, never an exception."""


class MoatcheckError(Exception):
    """The message is one line: what failed, why, and what to do."""

    exit_status = 2


class InputError(MoatcheckError):
    """A file, argument or setting cannot be used. Nothing stored has changed."""


class UnknownIdError(InputError):
    """Nothing in the workspace has that id."""


class OutsideServiceError(MoatcheckError):
    """EDGAR, a model server, a model hub or a search service failed."""

    exit_status = 3


class CancelledError(MoatcheckError):
    """The caller asked a run to stop."""

    exit_status = 130


class GateError(MoatcheckError):
    """A node produced output that the next one must not see."""

    def __init__(self, node: str, field: str, problem: str) -> None:
        super().__init__(f"Node {node} gave invalid output at {field}: {problem}")
        self.node = node
        self.field = field
