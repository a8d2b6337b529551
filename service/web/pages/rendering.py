"""Templates into responses. Everything that a template is given is escaped."""

import hashlib
import json
from functools import cache, partial
from importlib.resources import files
from urllib.parse import quote, unquote

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment

from moatcheck.kb.rulebook.model import FACT_SIGNALS
from moatcheck.pipeline.explanation import explanation
from moatcheck.pipeline.wording import wording
from moatcheck.pipeline.write_report import render as report
from moatcheck.service.feedback import intake, lessons
from moatcheck.service.web.guard import has_key
from moatcheck.service.web.pages.access import TOKEN, form_token, here, is_admitted, set_cookie
from moatcheck.service.web.pages.refusals import for_a_form, refusal
from moatcheck.service.web.pages.review.evidence import MOST_CANDIDATES, ROLES
from moatcheck.service.web.pages.words import PACKAGE, words_for

REVIEWER = "moatcheck_reviewer"
POLICY = (
    "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
STATUSES = ("contradicted", "verified", "unverifiable")


def page(request: Request, template: str, status: int = 200, /, **context: object) -> HTMLResponse:
    words, token = words_for(request), form_token(request)
    say, admitted = wording(words.language), is_admitted(request)
    shared = {
        "t": words,
        "say": say,
        "colon": say("report.colon"),
        "for_a_form": partial(for_a_form, words=words),
        "refusal": partial(refusal, words=words),
        "root": request.scope.get("root_path", ""),
        "here": here(request),
        "token": token,
        "admitted": admitted,
        "logged_in": admitted and has_key(request.app.state.settings),
        "reviewer": unquote(request.cookies.get(REVIEWER, "")),
        "max_upload_mb": request.app.state.settings.max_upload_mb,
    }
    html = _templates().get_template(f"{template}.html.jinja").render(shared | context)
    response = HTMLResponse(
        html.encode(errors="replace"), status, {"Content-Security-Policy": POLICY}
    )
    if request.cookies.get(TOKEN) != token:
        set_cookie(request, response, TOKEN, token)
    return response


@cache
def static_files() -> dict[str, bytes]:
    """The pages are laid over the report's own style sheet, so that the two look alike."""
    own = {file.name: file.read_bytes() for file in files(PACKAGE).joinpath("static").iterdir()}
    base = files(report.PACKAGE).joinpath("templates", "report.css").read_bytes()
    return own | {"pages.css": b"@layer report {\n%b}\n%b" % (base, own["pages.css"])}


@cache
def _templates() -> Environment:
    environment = report.template_environment(PACKAGE)
    environment.autoescape, environment.keep_trailing_newline = True, False
    environment.filters |= {
        "segment": partial(quote, safe=""),
        "json": partial(json.dumps, indent=2, ensure_ascii=False),
    }
    edition = hashlib.sha256(b"".join(data for _, data in sorted(static_files().items())))
    environment.globals |= {
        "edition": edition.hexdigest()[:12],
        "explanation": explanation,
        "statuses": STATUSES,
        "rule_tones": {"pass": "verified", "fail": "contradicted"},
        "fact_signals": FACT_SIGNALS,
        "evidence_roles": ROLES,
        "most_candidates": MOST_CANDIDATES,
        "longest_name": intake.LONGEST_NAME,
        "longest_category": lessons.LONGEST_NAME,
    }
    return environment
