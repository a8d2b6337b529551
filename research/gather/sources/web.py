"""Search engines and news: SearXNG, DuckDuckGo, Hacker News and GDELT."""

import math
import re
from dataclasses import replace
from typing import Any

from moatcheck.research.gather.sources.page import Page, Query, SourceError, tier_of_site
from moatcheck.research.gather.sources.service import (
    Batch,
    Service,
    day_of,
    exact_words,
    without_markup,
)


def _unread(provider: str, url: object, title: object, snippet: object, day: object = None) -> Page:
    return Page(
        url=str(url),
        title=without_markup(title or url),
        provider=provider,
        tier=tier_of_site(str(url)),
        snippet=without_markup(snippet),
        to_fetch=True,
        published=day_of(day),
    )


class SearXNG(Service):
    name = "searxng"

    def batch(self, query: Query, cursor: int | None) -> Batch:
        number = cursor or 1
        try:
            reply = self.get("/search", q=query.text, format="json", pageno=number).json()
        except SourceError as error:
            if error.status == 403:
                raise SourceError("HTTP 403; add json to search.formats in its settings") from None
            raise
        if not reply["results"] and reply.get("unresponsive_engines"):
            raise SourceError("its search engines did not respond", passing=True)
        pages = [
            _unread(
                self.name, r.get("url"), r.get("title"), r.get("content"), r.get("publishedDate")
            )
            for r in reply["results"]
        ]
        return pages, number + 1


class DuckDuckGo(Service):
    name = "duckduckgo"
    # A search that always has results. If it has none, we are blocked.
    CONTROL = "wikipedia"

    def batch(self, query: Query, cursor: None) -> Batch:
        results = self._text(query.text, query.limit)
        if not results and not self._text(self.CONTROL, 1):
            raise SourceError("it is blocking searches", passing=True)
        return [_unread(self.name, r["href"], r["title"], r["body"]) for r in results], None

    def _text(self, text: str, limit: int) -> list[dict[str, Any]]:
        from ddgs import DDGS
        from ddgs.engines import ENGINES
        from ddgs.exceptions import DDGSException

        # Given no backend, or one that it lacks, ddgs sends the query to other search engines.
        if self.name not in ENGINES["text"]:
            raise SourceError("the installed ddgs cannot search it; set MOATCHECK_SEARXNG_URL")
        self.pace.wait()
        region = "us-en" if text.isascii() else "jp-jp"
        try:
            results: list[dict[str, Any]] = DDGS(timeout=math.ceil(self.limits.timeout)).text(
                text, region=region, max_results=limit, backend=self.name
            )
        except DDGSException as error:
            if str(error) == "No results found.":
                return []
            raise SourceError(f"the search failed ({type(error).__name__})", passing=True) from None
        if len(str(results)) > self.limits.most_bytes:
            raise SourceError(f"a reply of more than {self.limits.most_bytes:,} bytes")
        return results


class HackerNews(Service):
    name = "hackernews"

    def batch(self, query: Query, cursor: int | None) -> Batch:
        number = cursor or 0
        reply = self.get(
            "/api/v1/search",
            query=query.text,
            tags="story",
            page=number,
            hitsPerPage=query.limit,
            removeWordsIfNoResults="lastWords",
        ).json()
        pages = [
            self.record(
                f"https://news.ycombinator.com/item?id={hit['objectID']}",
                hit.get("title"),
                hit.get("story_text"),
                "tertiary",
                hit.get("created_at"),
                points=hit.get("points"),
                link=hit.get("url"),
            )
            for hit in reply["hits"]
        ]
        return pages, number + 1 if number + 1 < reply.get("nbPages", 0) else None


class Gdelt(Service):
    name = "gdelt"

    def batch(self, query: Query, cursor: None) -> Batch:
        # It rejects a word of under three letters, so 3M goes as a phrase with the next word.
        phrased = re.sub(r"\b([A-Z\d]{2}) (\w+)", r"\1_\2", " ".join(exact_words(query.text)))
        words = [f'"{w.replace("_", " ")}"' if "_" in w else w for w in phrased.split() if w[2:]]
        if not words:
            return [], None
        reply = self.get(
            "/api/v2/doc/doc",
            query=" ".join(words),
            mode="artlist",
            format="json",
            maxrecords=query.limit,
        ).json()
        pages = [
            self.record(a["url"], a.get("title"), "", tier_of_site(a["url"]), a.get("seendate"))
            # With no articles, the reply is {}.
            for a in (reply["articles"] if reply != {} else [])
        ]
        return [replace(page, to_fetch=True) for page in pages], None
