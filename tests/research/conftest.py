import json

import pytest

from moatcheck.service.cli import main

from .mock_web import MockWeb

TEXTS = [
    (
        "Kestrel Pumps earnings call transcript",
        "Kestrel Pumps held a 34% share of the industrial pump market in 2024.\n"
        "Kestrel Pumps buys all of its seals from Orvane Seals, its sole supplier.\n"
        "Kestrel Pumps does not disclose its customer churn.",
    ),
    ("Pump industry survey", "Analysts put the market share of Kestrel Pumps at 28% in 2024."),
    ("Pump news", "Kestrel Pumps was sued over a valve patent, a risk to its newest product."),
    (
        "Pump news, reprinted",
        "Kestrel Pumps was sued over a valve patent - a risk to its newest product!",
    ),
    ("Fire at a seal maker", "Orvane Seals lost its only factory to a fire in March 2025."),
    ("A rival", "Marlow Flow held a 19% share of the industrial pump market in 2024."),
    ("A namesake", "Kestrel Bank held a 7% share of the mortgage market in 2024."),
    ("Search page", "No results found for Kestrel Pumps market share in 2023."),
]
ENGINES = ("quick", "coverage", "cascade", "consensus", "deep")


@pytest.fixture(autouse=True)
def web(monkeypatch):
    """Whatever a test runs, no source can reach anything but this server."""
    with MockWeb(TEXTS) as server:
        for name, value in server.environment(interval=0).items():
            monkeypatch.setenv(name, value)
        hurried = {"retry_wait": 0.01, "seconds_between_queries": 0}
        monkeypatch.setenv(
            "MOATCHECK_RESEARCH_ENGINES", json.dumps(dict.fromkeys(ENGINES, hurried))
        )
        monkeypatch.setattr("ddgs.DDGS", None)
        yield server


@pytest.fixture
def folder(tmp_path):
    documents = tmp_path / "documents"
    documents.mkdir()
    for number, (title, text) in enumerate(TEXTS):
        content = f"# {title}\n\n" + text.replace("\n", "\n\n")
        (documents / f"{number}.md").write_text(content, encoding="utf-8")
    return documents


@pytest.fixture
def run(tmp_path, capsys):
    """`moatcheck research`, with what it wrote."""

    class Ran:
        def __init__(self, *arguments):
            self.out = tmp_path / "out"
            with pytest.raises(SystemExit) as end:
                main(["research", *map(str, arguments), "--out", str(self.out)])
            self.status = end.value.code or 0
            self.stdout, self.stderr = capsys.readouterr()
            if (self.out / "research.json").exists():
                self.json = json.loads((self.out / "research.json").read_text(encoding="utf-8"))
                self.brief = (self.out / "brief.md").read_text(encoding="utf-8")
                self.quotes = [finding["quote"] for finding in self.json["findings"]]

        def found(self, words):
            return [finding for finding in self.json["findings"] if words in finding["quote"]]

    return Ran
