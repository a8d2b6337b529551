"""Every outside source, and the pages that they lead to, on one loopback server."""

import json
import re
import threading
from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass, field
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from time import monotonic
from urllib.parse import parse_qsl, urlsplit

INDEXES = ("hackernews", "gdelt", "crossref", "arxiv", "pubmed", "openalex", "reporter", "uspto")
SERVICES = ("searxng", *INDEXES)


@dataclass
class Reply:
    body: bytes = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    delay: float = 0


@dataclass
class Seen:
    service: str
    path: str
    query: dict
    body: dict
    headers: dict
    at: float


def words(text):
    return set(re.findall(r"\w+", text.lower())) - {"all", "and"}


class MockWeb:
    """`texts` are (title, text). `faults[service]` are sent first, `broken[service]` always."""

    def __init__(self, texts=(), *, latency=0.0, page_size=10):
        self.texts = list(texts)
        self.latency = latency
        self.page_size = page_size
        self.faults = defaultdict(deque)
        self.broken = {}
        self.seen = []
        self._closed = threading.Event()
        serve = self._serve

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                with suppress(ConnectionError):
                    serve(self)

            do_POST = do_GET

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.host = f"127.0.0.1:{self._server.server_port}"
        self.url = f"http://{self.host}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closed.set()
        self._server.shutdown()
        self._server.server_close()

    def environment(self, **limits):
        """Points every source here."""
        sources = {name: {"url": f"{self.url}/{name}", **limits} for name in INDEXES}
        sources |= dict.fromkeys(("searxng", "pages", "duckduckgo"), limits)
        return {
            "MOATCHECK_RESEARCH_SOURCES": json.dumps(sources),
            "MOATCHECK_SEARXNG_URL": f"{self.url}/searxng",
            "MOATCHECK_OPENALEX_API_KEY": "invented-openalex-key",
            "MOATCHECK_USPTO_API_KEY": "invented-uspto-key",
        }

    def requests_to(self, service):
        return [seen for seen in self.seen if seen.service == service]

    def _serve(self, http):
        parts = urlsplit(http.path)
        _, service, path = f"{parts.path}/".split("/", 2)
        sent = json.loads(http.rfile.read(int(http.headers.get("Content-Length", 0))) or "{}")
        query = dict(parse_qsl(parts.query))
        seen = Seen(service, path.rstrip("/"), query, sent, dict(http.headers), monotonic())
        self.seen.append(seen)
        reply = self.faults[service].popleft() if self.faults[service] else self.broken.get(service)
        reply = reply or getattr(self, f"_{service}")(seen)
        if not isinstance(reply, Reply):
            reply = Reply((reply if isinstance(reply, str) else json.dumps(reply)).encode())
        self._closed.wait(self.latency + reply.delay)
        http.send_response(reply.status)
        for name, value in {"Content-Length": len(reply.body), **reply.headers}.items():
            http.send_header(name, value)
        http.end_headers()
        http.wfile.write(reply.body)

    def _find(self, query, start):
        """One page of (number, title, text), and how many match in all."""
        asked = words(query)
        shared = [len(asked & words(f"{title} {text}")) for title, text in self.texts]
        found = sorted((n for n, count in enumerate(shared) if count), key=lambda n: -shared[n])
        start = int(start)
        return [(n, *self.texts[n]) for n in found[start : start + self.page_size]], len(found)

    def _page(self, seen):
        title, text = self.texts[int(seen.path)]
        paragraphs = "".join(f"<p>{escape(line)}</p>" for line in text.splitlines())
        html = (
            f"<html><head><title>{escape(title)}</title></head><body>"
            "<nav><a href='/'>Home</a></nav>"
            f"<article>{paragraphs}</article><footer>All rights reserved.</footer></body></html>"
        )
        return Reply(html.encode(), headers={"Content-Type": "text/html; charset=utf-8"})

    def _searxng(self, seen):
        found, _ = self._find(seen.query["q"], (int(seen.query["pageno"]) - 1) * self.page_size)
        results = [
            {"url": f"{self.url}/page/{n}", "title": title, "content": text[:80]}
            for n, title, text in found
        ]
        return {"results": results, "unresponsive_engines": []}

    def _hackernews(self, seen):
        found, total = self._find(seen.query["query"], int(seen.query["page"]) * self.page_size)
        hits = [
            {"objectID": str(n), "title": title, "story_text": text, "url": None, "points": 12}
            for n, title, text in found
        ]
        return {"hits": hits, "nbPages": -(-total // self.page_size)}

    def _gdelt(self, seen):
        articles = [
            {"url": f"{self.url}/page/{n}", "title": title, "seendate": "20250305T101500Z"}
            for n, title, _ in self._find(seen.query["query"], 0)[0]
        ]
        return {"articles": articles} if articles else {}

    def _crossref(self, seen):
        start = int(seen.query["cursor"].replace("*", "0"))
        items = [
            {
                "DOI": f"10.5555/{n}",
                "title": [title],
                "abstract": f"<jats:title>Abstract</jats:title><jats:p>{escape(text)}</jats:p>",
                "published": {"date-parts": [[2015 + n % 10, 3]]},
            }
            for n, title, text in self._find(seen.query["query"], start)[0]
        ]
        return {"message": {"items": items, "next-cursor": str(start + self.page_size)}}

    def _arxiv(self, seen):
        found, total = self._find(seen.query["search_query"], seen.query["start"])
        entries = "".join(
            f"<entry><id>http://arxiv.org/abs/{n}</id><title>{escape(title)}</title>"
            f"<summary>\n {escape(text)}\n</summary>"
            "<published>2024-01-02T00:00:00Z</published></entry>"
            for n, title, text in found
        )
        count = f'<o:totalResults xmlns:o="urn:opensearch">{total}</o:totalResults>'
        return f'<feed xmlns="http://www.w3.org/2005/Atom">{count}{entries}</feed>'

    def _pubmed(self, seen):
        if "term" in seen.query:
            found, total = self._find(seen.query["term"], seen.query["retstart"])
            return {"esearchresult": {"count": str(total), "idlist": [str(n) for n, *_ in found]}}
        articles = "".join(
            f"<PubmedArticle><MedlineCitation><PMID>{n}</PMID><Article><ArticleTitle>"
            f"{escape(self.texts[n][0])}</ArticleTitle><Abstract><AbstractText>"
            f"{escape(self.texts[n][1])}</AbstractText></Abstract></Article></MedlineCitation>"
            "</PubmedArticle>"
            for n in map(int, seen.query["id"].split(","))
        )
        return f"<PubmedArticleSet>{articles}</PubmedArticleSet>"

    def _openalex(self, seen):
        start = int(seen.query["cursor"].replace("*", "0"))
        found, total = self._find(seen.query["search"], start)
        works = []
        for n, title, text in found:
            index = defaultdict(list)
            for position, word in enumerate(text.split()):
                index[word].append(position)
            work = {"id": f"https://openalex.org/W{n}", "doi": None, "title": title}
            works.append({**work, "abstract_inverted_index": index})
        following = start + self.page_size
        return {
            "results": works,
            "meta": {"next_cursor": str(following) if following < total else None},
        }

    def _reporter(self, seen):
        asked = seen.body["criteria"]["advanced_text_search"]["search_text"]
        found, total = self._find(asked, seen.body["offset"])
        projects = [
            {
                "appl_id": n,
                "project_title": title,
                "abstract_text": text,
                "award_amount": 450000,
                "organization": {"org_name": "Invented University"},
            }
            for n, title, text in found
        ]
        return {"meta": {"total": total}, "results": projects}

    def _uspto(self, seen):
        if seen.headers.get("X-API-KEY") != "invented-uspto-key":
            return Reply(status=403)
        found, total = self._find(seen.body["q"], seen.body["pagination"]["offset"])
        bag = [
            {"applicationMetaData": {"inventionTitle": title, "patentNumber": f"900{n}"}}
            for n, title, _ in found
        ]
        return {"count": total, "patentFileWrapperDataBag": bag} if found else Reply(status=404)
