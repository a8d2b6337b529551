"""A person's query to a company's filings, in English or Japanese. It may match nothing."""

from moatcheck.kb.filings.knowledge import CompanyKnowledge, PassageHit
from moatcheck.kb.filings.ranking.terms import filing_terms, is_compound, query_terms
from moatcheck.kb.search.bilingual import heard_in, in_english
from moatcheck.kb.search.models.embedder import shared_embedder
from moatcheck.settings import Settings

# Something is always nearest. To match, a passage has over half of the words, or is this near.
LEAST_COSINE = 0.35


def ask(filings: CompanyKnowledge, query: str, top_k: int, settings: Settings) -> list[PassageHit]:
    """Best first."""
    queries = [query]
    if not query.isascii():
        texts = [passage.text for filing in filings.filings for passage in filing.passages]
        queries.append(" ".join([*in_english(query), *heard_in(query, texts)]))
    found = [hit for hits in filings.search_many(queries, top_k) for hit in hits]
    best: dict[tuple[str, int], PassageHit] = {}
    for hit in sorted(found, key=lambda hit: -hit.score):
        best.setdefault((hit.filing.id, hit.passage.id), hit)
    hits = list(best.values())[:top_k]
    if not hits or any(_has_most_words(hit, each) for hit in hits for each in queries):
        return hits
    vectors = shared_embedder(settings).embed([query, *(hit.text for hit in hits)])
    return hits if max(vectors[1:] @ vectors[0]) >= LEAST_COSINE else []


def _has_most_words(hit: PassageHit, query: str) -> bool:
    words = {term for term in query_terms(query) if not is_compound(term)}
    return 2 * len(words.intersection(filing_terms(f"{hit.passage.section} {hit.text}"))) > len(
        words
    )
