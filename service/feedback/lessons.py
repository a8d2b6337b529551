"""What the approved feedback shows: its themes, and whether agreement is growing."""

from dataclasses import dataclass

from moatcheck.errors import InputError
from moatcheck.evaluation.agreement import Agreement, replay, scored_advantages
from moatcheck.evaluation.agreement_plot import agreement_svg
from moatcheck.kb.rulebook import Category
from moatcheck.service.feedback.themes import FEWEST_TICKERS, Theme, find_themes
from moatcheck.service.knowledge.rulebook import add_version, current_rulebook, rulebook_to_change
from moatcheck.service.options import parse_language, resolve_settings
from moatcheck.settings import Settings
from moatcheck.store.database import transaction

LONGEST_NAME = 80


@dataclass(frozen=True, slots=True)
class FeedbackThemes:
    tickers: int
    """How many companies have an approved score for an advantage."""
    tickers_needed: int
    themes: list[Theme]
    categories: list[str]
    """The names that have been confirmed, and that reports show."""


@dataclass(frozen=True, slots=True)
class FeedbackAgreement:
    points: list[Agreement]
    svg: str


def feedback_themes(*, settings: Settings | None = None) -> FeedbackThemes:
    settings = resolve_settings(settings)
    rulebook = current_rulebook(settings)
    return FeedbackThemes(
        tickers=len({example.ticker for example in scored_advantages(rulebook)}),
        tickers_needed=FEWEST_TICKERS,
        themes=find_themes(rulebook, settings),
        categories=[category.name for category in rulebook.categories],
    )


def confirm_theme(
    number: int | str, *, name: str = "", settings: Settings | None = None
) -> Category:
    """Later reports show it. Confirming it again renames it, and takes in its newer members.

    Give its `key` for its number to be sure of it: numbers shift as feedback is decided.
    """

    settings = resolve_settings(settings)
    themes, wanted = feedback_themes(settings=settings).themes, str(number).strip().lower()
    theme = next((each for each in themes if wanted in (str(each.number), each.key)), None)
    if theme is None:
        raise InputError(
            f"Theme {number}: is out of date, or is no theme. "
            "See them as they are now with: moatcheck feedback themes"
        )
    name = " ".join((name.strip() or theme.name[:LONGEST_NAME]).split())
    if len(name) > LONGEST_NAME:
        raise InputError(
            f"--name: is too long for a heading. Keep it to {LONGEST_NAME} characters."
        )
    category = theme.category(name)
    with transaction(settings) as connection:
        rulebook = rulebook_to_change(connection)
        others = [c for c in rulebook.categories if not (theme.confirmed and c.name == theme.name)]
        if any(other.name == name for other in others):
            raise InputError(f"{name}: another category has this name. Choose one with --name.")
        changed = rulebook.model_copy(update={"categories": (*others, category)})
        add_version(connection, rulebook, changed, f"Category {name} confirmed")
    return category


def remove_category(name: str, *, settings: Settings | None = None) -> None:

    with transaction(resolve_settings(settings)) as connection:
        rulebook = rulebook_to_change(connection)
        kept = tuple(category for category in rulebook.categories if category.name != name)
        if kept == rulebook.categories:
            raise InputError(f"{name}: no such category. See them with: moatcheck feedback themes")
        changed = rulebook.model_copy(update={"categories": kept})
        add_version(connection, rulebook, changed, f"Category {name} removed")


def feedback_agreement(
    *, language: str = "en", settings: Settings | None = None
) -> FeedbackAgreement:
    settings = resolve_settings(settings)
    chosen = parse_language(language) or "en"
    points = replay(current_rulebook(settings), settings)
    return FeedbackAgreement(points, agreement_svg(points, chosen))
