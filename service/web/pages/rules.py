"""One rule: read it, edit it, see which scores would move, and save it."""

import unicodedata
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from fastapi import APIRouter, HTTPException, Request, Response
from pydantic import ValidationError

from moatcheck.errors import InputError
from moatcheck.kb.rulebook import Rule, Rulebook
from moatcheck.pipeline.wording import LANGUAGES, Phrasebook
from moatcheck.service.feedback.typed import LONGEST_TEXT
from moatcheck.service.knowledge.editing import edition_of, save_rule, try_rule
from moatcheck.service.knowledge.rulebook import current_rulebook
from moatcheck.service.web.pages.access import PageRoute, redirect
from moatcheck.service.web.pages.feedback import remembering, reviewers_name
from moatcheck.service.web.pages.rendering import page
from moatcheck.service.web.pages.words import words_for
from moatcheck.service.web.requests import AppSettings, FormFields

TEXTS = ("title", "question", "guidance", "would_raise")

router = APIRouter(route_class=PageRoute)


@router.get("/knowledge/rules/{id}")
def read_rule(request: Request, id: str, settings: AppSettings, saved: str = "") -> Response:
    book = current_rulebook(settings)
    rule = _rule(request, book, id)
    return _page(request, book, rule, edition=edition_of(rule), saved=saved == book.version)


@router.post("/knowledge/rules/{id}")
def edit_rule(request: Request, id: str, settings: AppSettings, typed: FormFields) -> Response:
    book, words = current_rulebook(settings), words_for(request)
    stored, edition = _rule(request, book, id), typed.get("edition", "")
    rule = _edited(stored, typed, words)
    if rule == stored:
        raise InputError(words("rule.unchanged"))
    if "save" not in typed:
        trial, name = try_rule(rule, edition, settings), typed.get("reviewer", "")
        return _page(request, book, rule, edition=edition, trial=trial, reviewer=name)
    name = reviewers_name(request, typed.get("reviewer", ""))
    version = save_rule(rule, edition, by=name, settings=settings)
    return remembering(name, request, redirect(request, _address(rule), saved=version))


def _page(request: Request, book: Rulebook, rule: Rule, **context: object) -> Response:
    meanings = {signal.id: signal.meaning for signal in book.signals}
    shared = {"texts": TEXTS, "longest": LONGEST_TEXT, "trial": None, "saved": False}
    context = {"path": _address(rule), **shared, **context}
    return page(request, "rule", book=book, rule=rule, meanings=meanings, **context)


def _address(rule: Rule) -> str:
    return f"/knowledge/rules/{quote(rule.id)}"


def _rule(request: Request, book: Rulebook, id: str) -> Rule:
    if rule := next((rule for rule in book.rules if rule.id == id), None):
        return rule
    raise HTTPException(404, words_for(request)("rule.gone"))


def _edited(rule: Rule, typed: Mapping[str, str], words: Phrasebook) -> Rule:
    """What the form does not have stays as it is."""
    content = rule.model_dump()
    for name in TEXTS:
        content[name] = _text(content[name], name, typed, words)
    for place, test in enumerate(content["tests"]):
        test["reason"] = _text(test["reason"], f"reason.{place}", typed, words)
        for name, blank in (("points", 0), ("ceiling", None)):
            if (number := typed.get(f"{name}.{place}")) is not None:
                test[name] = unicodedata.normalize("NFKC", number).replace("−", "-") or blank
    content["needed_for_top"] = "needed_for_top" in typed
    try:
        return Rule.model_validate(content)
    except ValidationError as error:
        field = next(str(part) for part in error.errors()[0]["loc"][::-1] if isinstance(part, str))
        fault = field if field in ("points", "ceiling") else "text"
        raise InputError(words(f"rule.bad_{fault}", field=words(f"rule.{field}"))) from None


def _text(
    old: dict[str, str] | None, name: str, typed: Mapping[str, str], words: Phrasebook
) -> dict[str, Any] | None:
    """A browser changes line ends, which is no edit."""
    texts = dict(old or {})
    for language in LANGUAGES:
        before = texts.get(language, "")
        if len(new := typed.get(f"{name}.{language}", before)) > max(LONGEST_TEXT, len(before)):
            raise InputError(words("rule.too_long", longest=LONGEST_TEXT))
        texts[language] = before if new.split() == before.split() else " ".join(new.split("\r\n"))
    return texts if any(text.strip() for text in texts.values()) else None
