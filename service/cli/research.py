"""`research`: a question, answered with quotes."""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from moatcheck.errors import OutsideServiceError
from moatcheck.service import api
from moatcheck.service.cli.options import (
    AllowPrivate,
    AsJson,
    Sources,
    Web,
    out_option,
    path_option,
)
from moatcheck.service.cli.terminal import (
    plain,
    progress_bar,
    show_json,
    show_line,
    show_table,
    show_warnings,
)

app = typer.Typer()

FINDINGS_SHOWN = 5


@app.command()
def research(
    question: Annotated[
        str, typer.Argument(metavar="QUESTION", show_default=False, help="In English or Japanese.")
    ] = "",
    engine: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="quick (the default), coverage, cascade, consensus or deep."
        ),
    ] = None,
    route: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Overrule the router: pulse, grants, litreview, syllabus, patent, dossier, "
            "deepread or fallback.",
        ),
    ] = None,
    sources: Sources = None,
    web: Web = False,
    out: Annotated[
        Path | None,
        out_option(
            "The folder for brief.md and research.json. "
            "If unset, one named after the question, under out."
        ),
    ] = None,
    output_format: Annotated[
        str | None, typer.Option("--format", metavar="md|docx", help="docx also writes brief.docx.")
    ] = None,
    thorough: Annotated[
        bool, typer.Option("--thorough", help="Let the quick engine send 15 queries, not 5.")
    ] = False,
    subject: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Who the question is about. Repeat it for other names."),
    ] = None,
    official: Annotated[
        list[str] | None,
        typer.Option(metavar="DOMAIN", help="The subject's own site, a primary source."),
    ] = None,
    plan: Annotated[Path | None, path_option(metavar="FILE", help="Run a saved plan.")] = None,
    save_plan: Annotated[
        Path | None, path_option(metavar="FILE", help="Save the plan to edit it, and stop.")
    ] = None,
    stop_at: Annotated[
        float | None,
        typer.Option(metavar="0..1", help="From step 3 on, stop once a step is this confident."),
    ] = None,
    llm: Annotated[
        str | None,
        typer.Option(
            metavar="SPEC", help="A language model to write with, such as ollama:qwen3:8b."
        ),
    ] = None,
    allow_private: AllowPrivate = None,
    no_input: Annotated[
        bool, typer.Option("--no-input", help="Ask nothing, even on a terminal.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show the route and the plan. Send nothing.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Answer a question with quotes from filings, your own documents or the web."""
    options = api.ResearchOptions(
        engine=engine,
        route=route,
        sources=sources or (),
        web=web,
        format=output_format or "md",
        thorough=thorough,
        plan=plan,
        subject=subject or (),
        official_domains=official or (),
        allow_private=allow_private or (),
        stop_at_confidence=stop_at,
        llm=None if (llm or "").lower() == "none" else llm,
    )
    if dry_run or save_plan:
        _show_proposal(api.propose_research(question, options), save_plan, as_json=as_json)
        return
    if sys.stdin.isatty() and sys.stderr.isatty() and not (no_input or as_json or plan):
        from moatcheck.service.cli.research_intake import interview

        question, options = interview(question, options, ask_format=output_format is None)
    name = "-".join(re.findall(r"\w+", plan.stem if plan else question.lower()))[:60]
    with progress_bar() as on_progress:
        result = api.research(
            question,
            options,
            out=out or Path("out") / name,
            on_route=_announce,
            on_progress=on_progress,
        )
    _show_result(result, as_json=as_json)


def _announce(proposal: "api.ResearchProposal") -> None:
    from moatcheck.reading.sentences import detect_language
    from moatcheck.research.data import say
    from moatcheck.research.words import word_list

    objective = proposal.plan.research_objective
    language = detect_language(objective.main_question)
    lines = [proposal.statement, say(language, "route_override")]
    if proposal.engine == "quick" and word_list("high_stakes").found_in(objective.main_question):
        lines.append(say(language, "escalate"))
    titles = "; ".join(section.title for section in proposal.plan.structure_plan.sections)
    for line in (" ".join(lines), say(language, "sub_questions", list=titles)):
        print(plain(line), file=sys.stderr)


def _show_proposal(
    proposal: "api.ResearchProposal", save_to: Path | None, *, as_json: bool
) -> None:
    from moatcheck.service.outputs import write_files

    if save_to:
        plan = proposal.plan.model_dump_json(indent=2) + "\n"
        write_files(save_to.parent, {save_to.name: plan}, option="--save-plan")
    if as_json:
        show_json(proposal)
        return
    show_line(proposal.statement)
    if subjects := proposal.plan.research_objective.subjects:
        show_line(f"About: {', '.join(subject.name for subject in subjects)}")
    sections = proposal.plan.structure_plan.sections
    show_table(("Section", "Priority"), ((section.title, section.priority) for section in sections))
    show_line(
        f"Engine: {proposal.engine}. Steps: {proposal.plan.search_strategy.total_iterations}."
    )
    if save_to:
        show_line(f"To run it: moatcheck research --plan {save_to} --engine {proposal.engine}")


def _show_result(result: "api.ResearchResult", *, as_json: bool) -> None:
    from moatcheck.research.write.brief import headline

    found = result.research
    show_warnings(warning for warning in found.warnings if warning != found.failure)
    if as_json:
        show_json(found)
    else:
        for finding in found.findings[:FINDINGS_SHOWN]:
            show_line(f"“{finding.quote}” ({finding.source.title})")
        show_line(headline(found), "bold")
        show_line(Path(result.out or "") / "brief.md")
    if found.failure:
        raise OutsideServiceError(found.failure)
    if found.stopped == "interrupted":
        raise KeyboardInterrupt
