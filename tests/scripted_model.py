"""A scripted model server on loopback, for tests. It speaks all three protocols.

with ScriptedModel("First reply.", Turn(status=429), {"verdict": "yes"}) as server:
    model = connect(server.spec("ollama"), settings)

With `respond=`, a function of each `Request` answers once the script has run out.
"""

import json
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self

__all__ = ["Request", "ScriptedModel", "Turn"]


@dataclass(frozen=True, slots=True)
class Turn:
    text: str = ""
    """The reply, or with a `status` the error's message."""
    cut_off: bool = False
    refused: bool = False
    status: int = 200
    delay: float = 0
    prompt_tokens: int | None = None
    """Unset, a quarter of the prompt's characters."""
    body: bytes | None = None
    """Sent as it is, in place of a well-formed reply."""


@dataclass(frozen=True, slots=True)
class Request:
    path: str
    headers: dict[str, str]
    body: dict[str, Any]

    @property
    def system(self) -> str:
        return _text(self.body.get("system", "")) + "".join(self._said_by("system"))

    @property
    def prompt(self) -> str:
        """The user's first message."""
        first = next(said for said in self.body["messages"] if said["role"] == "user")["content"]
        return first if isinstance(first, str) else str(first[-1]["text"])

    @property
    def last_message(self) -> str:
        return _text(self.body["messages"][-1]["content"])

    def _said_by(self, role: str) -> list[str]:
        return [_text(said["content"]) for said in self.body["messages"] if said["role"] == role]


Scripted = Turn | str | dict[str, Any]


class ScriptedModel:
    def __init__(
        self, *script: Scripted, respond: Callable[[Request], Scripted] | None = None
    ) -> None:
        self.script = deque(script)
        self.requests: list[Request] = []
        self._respond = respond or (lambda _: Turn("The script has run out.", status=400))
        self._closed = threading.Event()
        serve = self._serve

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self) -> None:
                with suppress(ConnectionError):
                    serve(self)

            def log_message(self, format: str, *args: Any) -> None:
                """Stay quiet."""

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def spec(self, provider: str = "openai") -> str:
        return f"{provider}:scripted@{self.url}{'/v1' if provider == 'openai' else ''}"

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closed.set()
        self._server.shutdown()
        self._server.server_close()

    def _serve(self, http: BaseHTTPRequestHandler) -> None:
        sent = json.loads(http.rfile.read(int(http.headers["Content-Length"])))
        request = Request(http.path, {k.lower(): v for k, v in http.headers.items()}, sent)
        self.requests.append(request)
        turn = self.script.popleft() if self.script else self._respond(request)
        if not isinstance(turn, Turn):
            turn = Turn(turn if isinstance(turn, str) else json.dumps(turn))
        self._closed.wait(turn.delay)
        body = json.dumps(_reply(request, turn)).encode() if turn.body is None else turn.body
        http.send_response(turn.status)
        http.send_header("Content-Type", "application/json")
        http.send_header("Content-Length", str(len(body)))
        http.send_header("Retry-After", "0")
        http.end_headers()
        http.wfile.write(body)


def _text(content: str | list[dict[str, str]]) -> str:
    return content if isinstance(content, str) else "".join(part["text"] for part in content)


def _reply(request: Request, turn: Turn) -> dict[str, Any]:
    is_ollama = request.path.endswith("/api/chat")
    if turn.status != 200:
        return {"error": turn.text if is_ollama else {"message": turn.text}}
    read = turn.prompt_tokens or len(json.dumps(request.body, ensure_ascii=False)) // 4
    written = len(turn.text) // 4
    message = {"role": "assistant", "content": turn.text}
    reason = "length" if turn.cut_off else "stop"
    if is_ollama:
        counts = {"prompt_eval_count": read, "eval_count": written}
        return {"message": message, "done": True, "done_reason": reason, **counts}
    if request.path.endswith("/messages"):
        stop = "max_tokens" if turn.cut_off else "end_turn"
        return {
            "type": "message",
            "role": "assistant",
            "content": [{"type": "text", "text": turn.text}],
            "stop_reason": "refusal" if turn.refused else stop,
            "usage": {"input_tokens": read, "output_tokens": written},
        }
    if turn.refused:
        message = {"role": "assistant", "refusal": turn.text}
    total = read + written
    return {
        "choices": [{"index": 0, "message": message, "finish_reason": reason}],
        "usage": {"prompt_tokens": read, "completion_tokens": written, "total_tokens": total},
    }
