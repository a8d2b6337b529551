"""A loopback EDGAR for one company, whose list of filings is made from its company facts."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

COLUMNS = ("accessionNumber", "form", "filingDate", "reportDate", "items", "primaryDocument")


class ServedFiling(NamedTuple):
    accession: str
    form: str
    filed: str
    period_end: str
    document: bytes
    """The report, or an 8-K's release."""


class LoopbackEdgar(ThreadingHTTPServer):
    def __init__(self, ticker: str, facts: bytes, filings: list[ServedFiling]) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.sent: list[tuple[str, int]] = []
        company = json.loads(facts)
        cik = int(company["cik"])
        rows = [(*f[:4], "2.02" if f.form == "8-K" else "", "main.htm") for f in filings]
        recent = {name: [row[n] for row in rows] for n, name in enumerate(COLUMNS)}
        tickers = {
            "fields": ["cik", "name", "ticker", "exchange"],
            "data": [[cik, company["entityName"], ticker, "NYSE"]],
        }
        self.pages = {
            "/files/company_tickers_exchange.json": json.dumps(tickers).encode(),
            f"/submissions/CIK{cik:010}.json": json.dumps({"filings": {"recent": recent}}).encode(),
            f"/api/xbrl/companyfacts/CIK{cik:010}.json": facts,
        }
        index = b'<table><tr><td>2<td><td><a href="release.htm">release.htm</a><td>EX-99.1</table>'
        for filing in filings:
            folder = f"/Archives/edgar/data/{cik}/{filing.accession.replace('-', '')}"
            self.pages[f"{folder}/{filing.accession}-index.htm"] = index
            name = "release.htm" if filing.form == "8-K" else "main.htm"
            self.pages[f"{folder}/{name}"] = filing.document


class _Handler(BaseHTTPRequestHandler):
    server: LoopbackEdgar

    def do_GET(self) -> None:
        body = self.server.pages.get(self.path, b"")
        self.server.sent.append((self.path, len(body)))
        self.send_response(200 if body else 404)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments: object) -> None:
        pass


@contextmanager
def serving(edgar: LoopbackEdgar) -> Iterator[dict[str, str]]:
    """Gives the environment that points moatcheck at it."""
    with edgar:
        threading.Thread(target=edgar.serve_forever, daemon=True).start()
        try:
            yield {
                "MOATCHECK_EDGAR_URL": f"http://127.0.0.1:{edgar.server_port}",
                "MOATCHECK_EDGAR_IDENTITY": "Benchmark Capital analyst@example.com",
            }
        finally:
            edgar.shutdown()
