"""What is listed by hand or generated is complete and current."""

import re
import runpy
import subprocess
import sys
from pathlib import Path

import yaml
from packaging.utils import canonicalize_name

from moatcheck.llm.spec import _PROVIDERS
from moatcheck.settings import Settings

ROOT = Path(__file__).resolve().parents[1]


def test_every_dependency_is_pinned_by_name_and_version_alone():
    lines = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()[1:]
    assert [line for line in lines if not re.fullmatch(r"[a-z0-9-]+==[\w.]+", line)] == []
    pins = dict(line.split("==") for line in lines)
    for requirement in runpy.run_path(str(ROOT / "scripts" / "pin_versions.py"))["declared"]():
        pin = pins.get(canonicalize_name(requirement.name))
        assert pin and pin in requirement.specifier, f"{requirement}: run `make constraints`."


def test_the_command_reference_is_current():
    script = runpy.run_path(str(ROOT / "scripts" / "command_reference.py"))
    page = script["PAGE"].read_text(encoding="utf-8")
    assert page == script["reference"](), "Run `make generated`."


def test_compose_passes_every_model_setting_to_the_service_and_the_workers():
    services = yaml.safe_load((ROOT / "compose.yaml").read_bytes())["services"]
    known = {f"MOATCHECK_{name.upper()}" for name in Settings.model_fields}
    wanted = {name for name in known if name.startswith("MOATCHECK_LLM")}
    wanted |= {name for _, *variables in _PROVIDERS.values() for name in variables}
    for name in ("web", "worker"):
        assert wanted <= services[name]["environment"].keys() <= known | wanted


def test_the_images_step_that_prepares_the_models_runs():
    recipe = (ROOT / "Dockerfile").read_text(encoding="utf-8").replace("\\\n", "")
    step = re.search(r'RUN python -c "(.*?)"', recipe)[1]
    subprocess.run([sys.executable, "-c", step], check=True)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_and_source_path_in_the_manual_leads_somewhere():
    broken = []
    for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")):
        text = page.read_text(encoding="utf-8")
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((page.name, path, anchor))
        folders = "benchmarks|evaluation|kb|pipeline|reading|research|schemas|scripts|service|store"
        paths = re.findall(rf"`(?:python )?((?:{folders})/[a-z_./-]+)[` ]", text)
        broken += [(page.name, path) for path in paths if not (ROOT / path).exists()]
    assert broken == []
