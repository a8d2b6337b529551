"""No note crashes the reader or the checker, or keeps them busy without end."""

import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from moatcheck.schemas.claims import Fact

from .checking import check_note

WORDS = [
    *("revenue", "net income", "EPS", "gross margin", "free cash flow"),
    *("stores", "EMEA", "Marlow", "adjusted", "CAGR"),
    *("rose", "fell", "was", "from", "to", "of", "per"),
    *("and", "vs", "it", "about", "over", "y/y", "respectively", "grew fastest"),
    *("$4,812m", "0", "0%", "$0", "0.0x", "-100%"),
    *("(3%)", "120bp", "2-4%", "9-1%", "halved", "a third", "999 trillion"),
    *("2024", "FY22", "2Q25", "Q4", "1H", "LTM"),
    *("last year", "February 30", "FY69", "since 1950", "for 0 years", "for 99 years"),
    *("売上高", "営業利益率", "は", "の", "前期比", "同社", "▲"),
    *("約3割", "48億ドル", "2倍超", "24/12期", "増収", "連続", "に占める", "当たり"),
    *(",", ".", "。", "(", ")", ":", "|", "→", "<br>", "\n", "\n\n", "\n## ", "\n- "),
]
phrases = st.lists(st.sampled_from(WORDS), min_size=1, max_size=14).map(" ".join)
cells = st.lists(st.sampled_from(WORDS), max_size=2).map(" ".join)
rows = st.lists(cells, min_size=1, max_size=4).map(lambda row: f"| {' | '.join(row)} |")
tables = st.builds("{}\n|---|---|---|\n{}\n{}".format, rows, rows, rows)


def assert_well_formed(text):
    for fact in check_note(f"Larkspur\n\n{text}"):
        assert Fact.model_validate_json(fact.model_dump_json()) == fact
        assert fact.stated is None or fact.claim.startswith(fact.stated, fact.stated_at)
        assert (fact.verification_status == "unverifiable") == bool(fact.unverifiable_reason)
        assert fact.verification_status == "unverifiable" or fact.evidence
        assert fact.verification_status != "contradicted" or (fact.filed_value and fact.diagnosis)


@settings(
    max_examples=250,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
@given(phrases | tables)
def test_any_note_gets_well_formed_verdicts(text):
    assert_well_formed(text)


@pytest.mark.parametrize(
    "text",
    [
        "Revenue grew at a 0% CAGR from 2024 to 2024.",
        "Revenue has risen for 0 years.",
        "Revenue was $0 in 2024, down 100% from $0.",
        "Revenue was $999999999999999.99999999 trillion in 2024.",
    ],
)
def test_so_does_a_figure_at_an_extreme(text):
    assert_well_formed(text)


# Some seconds are needed. A pattern that backtracks needs hours.
CPU_SECONDS = 120
REPEAT = f"""
import resource, sys
resource.setrlimit(resource.RLIMIT_CPU, ({CPU_SECONDS}, {CPU_SECONDS}))
sys.path.insert(0, sys.argv[1])
from check_facts.checking import check_note
from moatcheck.reading.figures.tokenizer import tokenize

for piece in sys.argv[2:]:
    print(ascii(piece), flush=True)
    tokenize(piece * (1500 // len(piece)) + "!")
    check_note("Revenue was " + piece * (70 // len(piece)) + "!")
"""
PIECES = [
    *("1", "1,", "1.", "1-", "1 ", "$", "(", "($1", " ", "-", "a", "about ", "one ", "Q1", "FY"),
    *("2024/", "2024 and ", "May ", "year ended ", "5% and ", "revenue of ", "from 1 to "),
    *("1億", "1兆1億1万", "年", "2024年", "第1", "ア", "の", "売上", "▲", "約"),
]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on CPU time")
def test_long_repetitive_text_is_read_to_its_end():
    command = [sys.executable, "-c", REPEAT, Path(__file__).parents[1], *PIECES]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, f"at {done.stdout.splitlines()[-1:]}: {done.stderr[-300:]}"
