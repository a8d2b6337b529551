"""One outline through two templates."""

import hashlib
from base64 import b64encode
from functools import cache
from importlib.resources import files

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from moatcheck.pipeline.wording import EDITS, SCALE, capitalised, wording_of
from moatcheck.pipeline.write_report import filed, markdown, quotes, summary
from moatcheck.pipeline.write_report.compiled import CompiledTemplates
from moatcheck.pipeline.write_report.next_steps import next_steps
from moatcheck.pipeline.write_report.outline import ROOM, Outline
from moatcheck.pipeline.write_report.thesis import MARKS
from moatcheck.reading.markdown import Markdown, escaped, table_cell
from moatcheck.schemas.stages import CheckedClaims, WrittenReport

PACKAGE = "moatcheck.pipeline.write_report"


def write_report(claims: CheckedClaims) -> WrittenReport:
    outline = Outline(claims, wording_of(claims))
    context = {
        "outline": outline,
        "thesis": outline.thesis,
        "claims": claims,
        "run": claims.run,
        "say": outline.say,
        "colon": outline.say("report.colon"),
        "headline": summary.headline(outline),
        "findings": summary.findings(outline),
        "steps": next_steps(outline),
        "room": ROOM,
        "edits": EDITS,
        "link": "#claim-",
    }
    return WrittenReport(
        markdown=_markdown().get_template("report.md.jinja").render(context),
        html=_html().get_template("report.html.jinja").render(context),
    )


def template_environment(package: str = PACKAGE) -> Environment:
    """Over a package's `templates` and the report's, with the filters that both use."""
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader(PACKAGE)]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {
        "authors_words": quotes.authors_words,
        "slip_words": quotes.slip_words,
        "capitalised": capitalised,
        "excerpts": filed.excerpts,
        "arithmetic": filed.arithmetic,
        "plain": quotes.without_markup,
        "shortened": quotes.shortened,
        "web_link": filed.web_link,
        "signed": lambda delta: f"{delta:+d}".replace("-", "−") if delta else "±0",
    }
    environment.globals |= {"scale": SCALE, "marks": MARKS}
    return environment


@cache
def _markdown() -> Environment:
    environment = template_environment()
    environment.finalize = escaped
    environment.bytecode_cache = CompiledTemplates("markdown")
    environment.filters |= {
        "marked": markdown.marked,
        "cell": table_cell,
        "markdown": Markdown,
    }
    return environment


@cache
def _html() -> Environment:
    environment = template_environment()
    environment.autoescape = True
    environment.bytecode_cache = CompiledTemplates("html")
    style, script = (
        files(PACKAGE).joinpath("templates", name).read_text("utf-8")
        for name in ("report.css", "report.js")
    )
    environment.globals |= {
        "style": Markup(style),
        "script": Markup(script),
        "script_hash": b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    }
    return environment
