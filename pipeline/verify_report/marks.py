"""Mismatches, listed under the title and marked beside their claims."""

import re
from collections.abc import Sequence
from html import escape

from moatcheck.pipeline.wording import Phrasebook
from moatcheck.reading.markdown import escaped
from moatcheck.schemas.stages import Mismatch


def marked_markdown(text: str, mismatches: Sequence[Mismatch], say: Phrasebook) -> str:
    for mismatch in reversed(mismatches):
        note = f"\n\n> **{say('mismatch.mark')}**{say('report.colon')}{escaped(mismatch.problem)}"
        text = _inserted(text, rf"(?m)^### #{mismatch.claim}\b.*", note) or text
    listed = "".join(f"\n> - {escaped(_line(mismatch))}" for mismatch in mismatches)
    banner = f"\n\n> **{say('heading.mismatches')}**\n>\n> {say('mismatch.intro')}\n>{listed}"
    return _inserted(text, r"\A# .*", banner) or f"{banner.lstrip()}\n\n{text}"


def marked_html(text: str, mismatches: Sequence[Mismatch], say: Phrasebook) -> str:
    for mismatch in reversed(mismatches):
        label = f"<b>{say('mismatch.mark')}</b>{say('report.colon')}"
        note = f'<p class="mismatch">{label}{escape(mismatch.problem)}</p>'
        place = rf'(?s)<article id="claim-{mismatch.claim}".*?</blockquote>'
        text = _inserted(text, place, note) or text
    listed = "".join(f"<li>{escape(_line(mismatch))}</li>" for mismatch in mismatches)
    banner = (
        f'<aside class="mismatch"><b>{say("heading.mismatches")}</b>'
        f"<p>{say('mismatch.intro')}</p><ul>{listed}</ul></aside>"
    )
    return _inserted(text, "</h1>", banner) or _inserted(text, "<body[^>]*>|$", banner)


def _line(mismatch: Mismatch) -> str:
    return f"#{mismatch.claim} {mismatch.problem}" if mismatch.claim else mismatch.problem


def _inserted(text: str, after: str, addition: str) -> str:
    """Empty if there is no such place."""
    place = re.search(after, text)
    return text[: place.end()] + addition + text[place.end() :] if place else ""
