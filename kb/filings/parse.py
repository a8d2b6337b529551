"""A filing's bytes into passages, figures and identity."""

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import replace

from moatcheck.errors import InputError
from moatcheck.kb.filings.blocks import FilingBlocks
from moatcheck.kb.filings.company_facts import is_company_facts, read_company_facts
from moatcheck.kb.filings.cover import foreign, identity
from moatcheck.kb.filings.cover.fiscal_year import dates_named, own_calendar, own_period
from moatcheck.kb.filings.markup import markdown_blocks
from moatcheck.kb.filings.model import FOREIGN_FORMS, Filing
from moatcheck.kb.filings.passages import build_parts, build_passages
from moatcheck.kb.filings.sections.flow import reflow
from moatcheck.kb.filings.source import read_source
from moatcheck.kb.filings.tables.periods import Reporting

_FINANCIAL = re.compile(
    r"\b(?:revenues?|sales|earnings|net (?:income|loss)|total assets|fiscal|operating income"
    r"|securities and exchange commission|per share|cash flows?)\b",
    re.I,
)


def parse_filing(name: str, data: bytes) -> Filing:
    """Reads HTML, inline XBRL, PDF, Markdown, text, an EDGAR full submission or company facts."""
    digest = hashlib.sha256(data).hexdigest()
    if is_company_facts(data):
        return read_company_facts(name, digest, data)
    foreign.refuse_edinet(name, data)
    source = read_source(name, data)
    text = _running_text(source)
    foreign.refuse_japanese(name, text)
    if not source.cover and not _FINANCIAL.search(text):
        raise InputError(
            f"{name} does not look like a company filing. "
            "Give a 10-K, a 10-Q or an earnings release."
        )
    filing, reporting = _identify(name, digest, source, text)
    passages, figures = build_passages(reflow(source.blocks), filing.form, reporting)
    if filing.form.startswith(FOREIGN_FORMS):
        figures = foreign.in_own_currency(figures, passages, text)
    return replace(filing, passages=tuple(passages), figures=tuple(figures))


def parse_parts(name: str, parts: Sequence[str]) -> Filing:
    """Reads a filing already cut into text and Markdown tables. Passage `n` is part `n`."""
    source = FilingBlocks(
        [block for n, part in enumerate(parts) for block in markdown_blocks(name, part, n)]
    )
    if not source.blocks:
        raise InputError(f"{name} holds no text. Give its paragraphs and tables.")
    digest = hashlib.sha256(json.dumps(list(parts)).encode()).hexdigest()
    filing, reporting = _identify(name, digest, source, _running_text(source))
    passages, figures = build_parts(source.blocks, len(parts), filing.form, reporting)
    return replace(filing, passages=tuple(passages), figures=tuple(figures))


def _running_text(source: FilingBlocks) -> str:
    return " ".join(block.text for block in source.blocks)


def _identify(name: str, digest: str, source: FilingBlocks, text: str) -> tuple[Filing, Reporting]:
    form = identity.form_of(name, source, text)
    mentions = dates_named(text)
    period = own_period(source, text, form, mentions)
    calendar = own_calendar(source, text, form, period, mentions)
    warnings = [
        *source.warnings,
        identity.missing_statements(form, text),
        identity.short_year(form, source),
    ]
    if period is None:
        warnings.append("it does not say what period it covers, so only dated figures are used")
    filing = Filing(
        digest,
        name,
        form,
        (),
        (),
        company=identity.company_of(source, text),
        tickers=identity.tickers_of(source, text, form),
        cik=identity.cik_of(source),
        period=period,
        calendar=calendar,
        filed=identity.filed_on(source, text, form, period),
        warnings=tuple(f"{name}: {warning}." for warning in warnings if warning),
    )
    return filing, Reporting(period, calendar, mentions)
