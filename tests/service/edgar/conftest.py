"""A loopback EDGAR, with an invented company whose filings each test lists for itself."""

import json
import re
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

COLUMNS = ("accessionNumber", "form", "filingDate", "reportDate", "items", "primaryDocument")


def tagged(concept, value):
    return (
        f'<ix:nonFraction name="us-gaap:{concept}" contextRef="c" unitRef="usd" scale="6">'
        f"{value}</ix:nonFraction>"
    )


class MockEdgar(ThreadingHTTPServer):
    cik = 42

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.companies = [
            [self.cik, "Acme Anvil Corp", ticker, "NYSE"] for ticker in ("ACME", "ACME-B")
        ]
        self.rows = []
        self.files = {}
        """By path."""
        self.page_size = 1000
        self.faults = {}
        """For part of a path, the replies to give before the true one."""
        self.requests = []
        self.sent = 0
        self.closing = threading.Event()

    @classmethod
    @contextmanager
    def serving(cls):
        with cls() as server:
            threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
            try:
                yield server
            finally:
                server.closing.set()
                server.shutdown()

    def environment(self):
        return {
            "MOATCHECK_EDGAR_URL": f"http://127.0.0.1:{self.server_port}",
            "MOATCHECK_EDGAR_IDENTITY": "Test Capital analyst@example.com",
            "MOATCHECK_EDGAR_RETRY_PAUSE": "0",
        }

    def report(self, form, end, revenue=100, statements=True):
        """Inline XBRL, as the main document of a filing."""
        start = (
            f"{end[:4]}-01-01" if form.startswith("10-K") else f"{end[:5]}{int(end[5:7]) - 2:02}-01"
        )
        cover = {"DocumentType": form, "EntityRegistrantName": "Acme Anvil Corp"}
        cover |= {"TradingSymbol": "ACME", "EntityCentralIndexKey": f"{self.cik:010}"}
        facts = "".join(
            f'<p><ix:nonNumeric name="dei:{name}" contextRef="c">{value}</ix:nonNumeric></p>'
            for name, value in cover.items()
        )
        return (
            '<html><body><div style="display:none"><ix:header><ix:resources><xbrli:context id="c">'
            f"<xbrli:period><xbrli:startDate>{start}</xbrli:startDate><xbrli:endDate>{end}"
            '</xbrli:endDate></xbrli:period></xbrli:context><xbrli:unit id="usd"><xbrli:measure>'
            f"iso4217:USD</xbrli:measure></xbrli:unit></ix:resources></ix:header></div>{facts}"
            "<p>Acme Anvil Corp makes anvils and sells them to smiths in forty countries.</p>"
            f"{self.statements(end[:4], revenue) if statements else ''}</body></html>"
        )

    def statements(self, year, revenue):
        return (
            f"<p>Consolidated statements (in millions)</p><table><tr><td></td><td>{year}</td></tr>"
            f"<tr><td>Revenue</td><td>${tagged('Revenues', revenue)}</td></tr>"
            f"<tr><td>Total assets</td><td>${tagged('Assets', 900)}</td></tr></table>"
        )

    def file(self, form, filed, end, items="", main=None, exhibits=(), separately=True):
        """Returns the accession number. Exhibits are (type, file name, content)."""
        accession = f"{self.cik:010}-{filed[2:4]}-{len(self.rows) + 1:06}"
        folder, parts, index = self.folder(accession), "", ""
        for kind, name, text in [(form, "main.htm", main or self.report(form, end)), *exhibits]:
            is_tagged = "<ix:" in text
            content = f"<XBRL>\n{text}\n</XBRL>" if is_tagged else text
            part = f"<DOCUMENT>\n<TYPE>{kind}\n<FILENAME>{name}\n"
            part += f"<TEXT>\n{content}\n</TEXT>\n</DOCUMENT>\n"
            parts += part
            link = f'<a href="{"/ix?doc=" * is_tagged}{folder}/{name}">{name}</a>'
            index += f"<tr><td>1</td><td></td><td>{link}</td><td>{kind}</td><td>9</td></tr>"
            if separately:
                self.files[f"{folder}/{name}"] = (text if is_tagged else part).encode()
        if separately:
            self.files[f"{folder}/{accession}-index.htm"] = f"<table>{index}</table>".encode()
        header = f"<SEC-DOCUMENT>\n<SEC-HEADER>\nCONFORMED SUBMISSION TYPE:\t{form}\n</SEC-HEADER>"
        self.files[f"{folder}/{accession}.txt"] = f"{header}\n{parts}</SEC-DOCUMENT>\n".encode()
        self.rows.append((accession, form, filed, end, items, "main.htm"))
        return accession

    def folder(self, accession):
        return f"/Archives/edgar/data/{int(accession[:10])}/{accession.replace('-', '')}"

    def facts(self, revenues, cik=None, name="Acme Anvil Corp"):
        """Company facts that give each calendar year's revenue, in millions."""
        cik = cik or self.cik
        values = [
            {"start": f"{shown}-01-01", "end": f"{shown}-12-31", "val": revenues[shown] * 10**6}
            | {"accn": f"{cik:010}-{year % 100 + 1}-000001", "fy": year, "fp": "FY"}
            | {"form": "10-K", "filed": f"{year + 1}-02-20"}
            for year in revenues
            for shown in (year - 1, year)
            if shown in revenues
        ]
        tagged = {"us-gaap": {"Revenues": {"label": "Revenues", "units": {"USD": values}}}}
        data = json.dumps({"cik": cik, "entityName": name, "facts": tagged}).encode()
        self.files[f"/api/xbrl/companyfacts/CIK{cik:010}.json"] = data
        return data

    def asked_for(self, part):
        return sum(part.replace("-", "") in path.replace("-", "") for path, _, _ in self.requests)

    def true_reply(self, path):
        if path == "/files/company_tickers_exchange.json":
            return {"fields": ["cik", "name", "ticker", "exchange"], "data": self.companies}
        if not (asked := re.match(r"/submissions/CIK(\d{10})", path)):
            return self.files.get(path)
        cik = asked[1]
        rows = [row for row in self.rows if row[0].startswith(cik)]
        rows.sort(key=lambda row: row[2], reverse=True)
        pages = [rows[i : i + self.page_size] for i in range(0, len(rows) or 1, self.page_size)]
        columns = [{c: [row[i] for row in page] for i, c in enumerate(COLUMNS)} for page in pages]
        names = [f"CIK{cik}-submissions-{n:03}.json" for n in range(len(pages))]
        files = [
            {"name": name, "filingFrom": page[-1][2], "filingTo": page[0][2]}
            for name, page in zip(names[1:], pages[1:], strict=True)
        ]
        replies = {f"/submissions/{n}": page for n, page in zip(names, columns, strict=True)}
        replies[f"/submissions/CIK{cik}.json"] = {"filings": {"recent": columns[0], "files": files}}
        return replies.get(path)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        edgar = self.server
        edgar.requests.append((self.path, self.headers["User-Agent"], time.monotonic()))
        body = edgar.true_reply(self.path)
        reply = (404, b"", {}) if body is None else (200, body, {})
        for part, faults in edgar.faults.items():
            if part.replace("-", "") in self.path.replace("-", "") and faults:
                reply = faults.pop(0)
        if reply == "silence":
            edgar.closing.wait()
        if reply in ("silence", "hang up"):
            return
        status, body, headers = reply
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        edgar.sent += len(body)
        self.send_response(status)
        for name, value in {"Content-Length": str(len(body)), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def edgar(monkeypatch, home):
    with MockEdgar.serving() as server:
        for name, value in server.environment().items():
            monkeypatch.setenv(name, value)
        yield server
