"""Scholarly indexes: Crossref, arXiv, PubMed and OpenAlex."""

from typing import Any

from lxml import etree

from moatcheck.research.gather.sources.page import Query, SourceError
from moatcheck.research.gather.sources.service import Batch, Service, exact_words, next_offset

ACADEMIC = ("crossref", "arxiv", "pubmed", "openalex")


def _xml(body: bytes, root: str) -> Any:
    tree = etree.fromstring(body, etree.XMLParser(resolve_entities=False, no_network=True))
    if etree.QName(tree).localname != root:
        raise ValueError(root)
    return tree


def _text(element: Any, path: str) -> str:
    return " ".join("".join(found.itertext()) for found in element.findall(path))


class Crossref(Service):
    name = "crossref"

    def batch(self, query: Query, cursor: str | None) -> Batch:
        reply = self.get(
            "/works",
            query=query.text,
            rows=query.limit,
            cursor=cursor or "*",
            sort="relevance",
            select="DOI,title,published,abstract,container-title",
        ).json()["message"]
        pages = [
            self.record(
                f"https://doi.org/{item['DOI']}",
                " ".join(item.get("title") or []),
                item.get("abstract"),
                "secondary",
                "-".join(map(str, (item.get("published") or {}).get("date-parts", [[]])[0])),
                journal=" ".join(item.get("container-title") or []),
            )
            for item in reply["items"]
        ]
        return pages, reply.get("next-cursor")


class Arxiv(Service):
    name = "arxiv"

    def batch(self, query: Query, cursor: int | None) -> Batch:
        terms = " AND ".join(f"all:{word}" for word in exact_words(query.text))
        reply = self.get(
            "/api/query", search_query=terms, start=cursor or 0, max_results=query.limit
        )
        feed = _xml(reply.body, "feed")
        pages = [
            self.record(
                _text(entry, "{*}id").strip(),
                _text(entry, "{*}title"),
                _text(entry, "{*}summary"),
                "secondary",
                _text(entry, "{*}published"),
            )
            for entry in feed.findall("{*}entry")
        ]
        if any("/api/errors" in page.url for page in pages):
            raise SourceError("it rejected the query")
        return pages, next_offset(cursor, len(pages), _text(feed, "{*}totalResults"))


class PubMed(Service):
    name = "pubmed"

    def batch(self, query: Query, cursor: int | None) -> Batch:
        found = self.get(
            "/entrez/eutils/esearch.fcgi",
            db="pubmed",
            term=query.text,
            retmode="json",
            sort="relevance",
            retstart=cursor or 0,
            retmax=query.limit,
            api_key=self.key,
        ).json()["esearchresult"]
        if not found["idlist"]:
            return [], None
        ids = ",".join(found["idlist"])
        reply = self.get(
            "/entrez/eutils/efetch.fcgi", db="pubmed", id=ids, retmode="xml", api_key=self.key
        )
        pages = [
            self.record(
                f"https://pubmed.ncbi.nlm.nih.gov/{_text(article, 'MedlineCitation/PMID')}/",
                _text(article, ".//ArticleTitle"),
                _text(article, ".//Abstract/AbstractText"),
                "secondary",
                _text(article, ".//PubDate/Year"),
                journal=_text(article, ".//Journal/Title"),
            )
            for article in _xml(reply.body, "PubmedArticleSet").findall("PubmedArticle")
        ]
        return pages, next_offset(cursor, len(found["idlist"]), found["count"])


class OpenAlex(Service):
    name = "openalex"
    needs_key = True

    def batch(self, query: Query, cursor: str | None) -> Batch:
        reply = self.get(
            "/works",
            search=query.text,
            per_page=query.limit,
            cursor=cursor or "*",
            api_key=self.key,
        ).json()
        pages = [
            self.record(
                work.get("doi") or work["id"],
                work.get("title"),
                _abstract(work.get("abstract_inverted_index") or {}),
                "secondary",
                work.get("publication_date"),
            )
            for work in reply["results"]
        ]
        return pages, reply["meta"].get("next_cursor")


def _abstract(positions: dict[str, list[int]]) -> str:
    placed = sorted((at, word) for word, places in positions.items() for at in places)
    return " ".join(word for _, word in placed)
