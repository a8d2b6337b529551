"""The few questions that `research` asks on a terminal, one at a time."""

from collections.abc import Sequence
from dataclasses import replace

import typer

from moatcheck.reading.sentences import detect_language
from moatcheck.research.data import say
from moatcheck.research.plan.assignment import tidy_question
from moatcheck.research.route import ASK, FALLBACK, classify
from moatcheck.research.words import content_words
from moatcheck.schemas.base import Language
from moatcheck.service.options import ResearchOptions

DOMAINS = ("litreview", "pulse", "dossier", "patent", "grants", "syllabus", FALLBACK)


def interview(
    question: str, options: ResearchOptions, *, ask_format: bool
) -> tuple[str, ResearchOptions]:
    """Whatever an option has already settled is not asked."""
    question = tidy_question(question or typer.prompt(say("en", "ask_question"), err=True))
    language = detect_language(question)
    if len(content_words(question)) == 1:
        angle = typer.prompt(say(language, "ask_angle"), default="", show_default=False, err=True)
        question = f"{question}: {angle}" if angle.strip() else question
    if ask_format:
        options = replace(options, format=_choose(language, "format", ("md", "docx"), "md"))
    found = classify(question)
    if options.route or found.route not in (ASK, FALLBACK):
        return question, options
    usual = found.recommended or FALLBACK
    route = _choose(language, "domain", list(dict.fromkeys([*DOMAINS, usual])), usual)
    options = replace(options, route=route)
    is_settled = (
        options.thorough or options.format == "docx" or options.engine not in (None, "quick")
    )
    if route == FALLBACK and not is_settled:
        depth = _choose(language, "depth", ("scan", "thorough"), "scan")
        options = replace(options, thorough=depth == "thorough")
    return question, options


def _choose(language: Language, matter: str, choices: Sequence[str], usual: str) -> str:
    typer.echo(say(language, f"ask_{matter}"), err=True)
    for number, choice in enumerate(choices, 1):
        mark = f" ({say(language, 'recommended')})" if choice == usual else ""
        typer.echo(f"  {number}. {say(language, f'{matter}_{choice}')}{mark}", err=True)
    while True:
        chosen: int = typer.prompt(f"1-{len(choices)}", default=choices.index(usual) + 1, err=True)
        if 1 <= chosen <= len(choices):
            return choices[chosen - 1]
