"""An invented corpus with planted facts. Its sentences are model-written; the names are drawn."""

import re
from dataclasses import dataclass, field
from random import Random

SYLLABLES = re.findall(
    "[a-z]+", "bel cor dra fen gal hol jor kes lum mar nov orv pel quin ros tav ul vex wyn zel"
)
ENDINGS = ("ane", "ar", "ica", "ion", "is", "on", "ova", "rel", "ux", "yne")
GOODS = ("pump", "valve", "sensor", "turbine", "battery", "laser", "filter", "cable")

# For each question, its facts. Each has two wordings; the second avoids the question's words.
DIRECT = {
    "What is {co}'s competitive position?": [
        (
            "{co} held a {n}% share of the {good} market in 2024.",
            "{co} sold {n} of every 100 {good}s in 2024.",
        ),
        ("{co}'s closest competitor is {other}.", "{co} meets {other} in most of its tenders."),
        (
            "Customer retention at {co} was {high}% last year.",
            "Only {small}% of buyers left {co} last year.",
        ),
        (
            "{co} holds {n} patents on its {good} design.",
            "{co} owns the exclusive rights to a {good} coating.",
        ),
        (
            "{co} raised its prices by {small}% without losing orders.",
            "{co} charges {small}% more than rivals.",
        ),
    ],
    "What are the risks in {co}'s supply chain?": [
        (
            "{co} buys all of its castings from {other}.",
            "{other} makes every casting that {co} uses.",
        ),
        (
            "{co} depends on one plant for {high}% of its output.",
            "A single factory builds {high}% of {co}'s {good}s.",
        ),
        (
            "A shortage of chips delayed {n} shipments at {co}.",
            "{co} waited {n} weeks for components last spring.",
        ),
        (
            "{co} faces a lawsuit over a recall of {n},000 units.",
            "{co} was sued over {n},000 faulty units.",
        ),
        (
            "{co}'s main supplier contract expires in 2027.",
            "{co} must renegotiate its steel purchases by 2027.",
        ),
    ],
    "Research {co}": [
        ("{co} was founded in 19{n}.", "{co} began as a repair shop in 19{n}."),
        ("{co} had revenue of ${n}0 million in 2024.", "{co} billed ${n}0 million in 2024."),
        (
            "{co} appointed a new CEO in May 2024.",
            "The board of {co} replaced its chairman in May 2024.",
        ),
        (
            "{co} sells {good}s to {n} utility customers.",
            "{n} utilities have installed {co} {good}s.",
        ),
        ("{co} was acquired by {other} in 2021.", "{other} has controlled {co} since 2021."),
    ],
}
# Facts about {other} that never name the company, so no search for it finds them.
SECOND_STEP = [
    ("{other} will open a second site in 2026.", "{other} cut its list rates by {small}% in June."),
    ("{other} lost its foundry to a fire in March.", "{other} filed for bankruptcy in April."),
    ("{other} is in talks to break itself up.", "{other} missed a bond payment in July."),
]
CONFLICTS = [
    (
        "{co}'s market share in spare parts was {a}% in 2023.",
        "A survey puts {co}'s spare parts market share at {b}% in 2023.",
    ),
    (
        "{co} relies on {a} suppliers for its resin.",
        "{co} has only {b} resin suppliers, analysts say.",
    ),
    (
        "{co}'s gross margin was {a}% in 2023.",
        "Analysts put the gross margin of {co} at {b}% in 2023.",
    ),
]
NOISE = [
    "{co} Bank has a strong competitive position, with {n}% of the mortgage market.",
    "{co} Bank warned of risks in the supply chain of its card readers.",
    "No results found for {co} competitive position, supply chain risks or research.",
    "Staff of {co} planted trees at a school last weekend.",
    "{co} sponsors the town's football club.",
    "Research on competitive position and supply chain risks fills many textbooks.",
]
COPIES = 3


@dataclass
class Case:
    question: str
    direct: list[str] = field(default_factory=list)
    second_step: list[str] = field(default_factory=list)
    conflict: list[str] = field(default_factory=list)
    related: set[str] = field(default_factory=set)
    """Everything planted about the same company: fair to cite, though not asked for."""

    @property
    def facts(self) -> list[str]:
        return [*self.direct, *self.second_step, *self.conflict]


def plant(seed: int, companies: int) -> tuple[list[tuple[str, str]], list[Case]]:
    """(title, text) documents, and the questions. Each company distracts from the others."""
    random = Random(seed)
    stems = random.sample([a + b for a in SYLLABLES for b in ENDINGS], 4 * companies)
    lines, cases = [], []

    def fill(template: str, **names: object) -> str:
        numbers = {"n": (21, 69), "high": (80, 97), "small": (3, 9)}
        return template.format(**names, **{k: random.randint(*v) for k, v in numbers.items()})

    for number in range(companies):
        co, related = stems.pop().title(), set()
        for kind, (question, facts) in enumerate(DIRECT.items()):
            other = f"{stems.pop().title()} {random.choice(['Works', 'Metals', 'Partners'])}"
            names = {"co": co, "other": other, "good": GOODS[number % len(GOODS)]}
            sides = {"a": random.randint(40, 60), "b": random.randint(12, 30)}
            case = Case(
                question.format(co=co),
                [fill(random.choice(wordings), **names) for wordings in facts],
                [fill(random.choice(SECOND_STEP[kind]), **names)],
                [fill(side, **names, **sides) for side in CONFLICTS[kind]],
                related,
            )
            related.update(case.facts)
            lines += [*case.facts, *[case.direct[0]] * COPIES]
            cases.append(case)
        lines += [fill(line, co=co) for line in NOISE]
    random.shuffle(lines)
    return [(f"Trade notes {number}", line) for number, line in enumerate(lines)], cases
