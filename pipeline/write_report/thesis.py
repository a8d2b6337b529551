"""What the report says of the thesis: what each advantage drives, and how it has fared."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import groupby

from moatcheck.pipeline.wording import Phrasebook
from moatcheck.schemas.claims import Advantage
from moatcheck.schemas.stages import CheckedClaims
from moatcheck.schemas.thesis import Assumption, Event, EventKind

# A shape for each, so that the timeline reads in black and white.
MARKS: dict[EventKind, str] = {
    "first_argued": "●",
    "reaffirmed": "○",
    "left_out": "－",
    "doubted": "△",
    "dropped": "×",
}
# With more months than this to show, the timeline goes by years.
MOST_MONTHS = 10
MOST_CALLS = 5


@dataclass(frozen=True)
class ThesisTimeline:
    columns: list[str]
    calls: dict[str, list[list[str]]]
    """For `rating` and `cagr`, each column's new values."""
    events: list[tuple[Advantage, list[list[Event]]]]


@dataclass(frozen=True)
class Thesis:
    claims: CheckedClaims
    say: Phrasebook

    @cached_property
    def ranked(self) -> list[Advantage]:
        """The best on their merits first, and those that the note no longer lists last."""

        def rank(advantage: Advantage) -> tuple[bool, int]:
            judged = advantage.rule_evaluation
            return is_past(advantage), -(judged.confidence_before_facts or judged.confidence)

        return sorted(self.claims.advantages, key=rank)

    @cached_property
    def assumptions(self) -> list[Assumption]:
        """The inputs of the newest build-up or, without one, the numbers that the links give."""
        linked = [link.assumption for link in self.claims.links if link.assumption]
        made = self.claims.assumptions or linked
        return list({(each.driver, each.stated): each for each in made if each.stated}.values())

    @property
    def assumed(self) -> list[str]:
        """A line for each assumption that has filed rates, and one for all the others."""
        say = self.say
        rest = [f"{say(f'driver.{a.driver}')} {a.stated}" for a in self.assumptions if not a.filed]
        lines = [self.assumes(assumption) for assumption in self.assumptions if assumption.filed]
        if rest:
            lines.append(say("thesis.assumed", inputs=say("report.comma").join(rest)))
        return lines

    def drives(self, advantage: Advantage) -> str:
        links = [link for link in self.claims.links if link.source_advantage == advantage.id]
        inputs = (
            f"{self.say(f'driver.{link.assumption.driver}')} {link.assumption.stated or ''}".strip()
            for link in links
            if link.assumption
        )
        named = self.say("report.comma").join(dict.fromkeys(inputs))
        return named or self.say("thesis.unnamed" if links else "thesis.no_link")

    def assumes(self, assumption: Assumption) -> str:
        """Such as "Sales: assumes +9%; revenue grew 5.1% a year over the last 10 years"."""
        say = self.say
        line = say(f"driver.{assumption.driver}")
        if assumption.stated:
            line = say("thesis.assumes", driver=line, stated=assumption.stated)
        for metric, rates in groupby(assumption.filed, lambda rate: rate.metric):
            spans = (
                say(
                    "thesis.span",
                    years=rate.years,
                    percent=f"{rate.percent:+z.1f}".replace("-", "−"),
                )
                for rate in rates
            )
            line += say(
                "thesis.filed", metric=say(f"filed.{metric}"), rates=say("report.comma").join(spans)
            )
        return line

    def standing(self, advantage: Advantage) -> str:
        """When it was first argued, and the note's last word on it."""
        ends = {event.kind: event for event in (*advantage.history[:1], *advantage.history[-1:])}
        if "reaffirmed" in ends and len({self.when(event.date) for event in ends.values()}) == 1:
            del ends["reaffirmed"]
        return self.say("report.comma").join(
            self.say(f"standing.{kind}", when=self.when(event.date)) for kind, event in ends.items()
        )

    def when(self, day: date | None, exactly: bool = False) -> str:
        return day.isoformat()[: 10 if exactly else 7] if day else self.say("thesis.opening")

    def changes(self, of: str) -> list[tuple[date | None, str]]:
        """Each new `rating` or `cagr`."""
        given = [(call.date, value) for call in self.claims.calls if (value := getattr(call, of))]
        # "CAGR 18 to 17" drops its percent sign.
        given = [(day, v + "%" * (of == "cagr" and v[-1].isdigit())) for day, v in given]
        return [next(same) for _, same in groupby(given, lambda call: _spelt_out(call[1]))]

    @property
    def calls(self) -> list[str]:
        lines = []
        for of in ("rating", "cagr"):
            steps = [
                value + self.say("report.bracketed", text=self.when(day))
                for day, value in self.changes(of)
            ]
            shown = ["…"] * (len(steps) > MOST_CALLS) + steps[-MOST_CALLS:]
            if len(self.claims.calls) > 1 and steps:
                lines.append(
                    self.say(f"thesis.{of}") + self.say("report.colon") + " → ".join(shown)
                )
        return lines

    @cached_property
    def timeline(self) -> ThesisTimeline | None:
        """None for a note that was written on one day."""
        calls = {of: self.changes(of) for of in ("rating", "cagr")}
        argued = [advantage for advantage in self.ranked if advantage.history]
        days = {day for each in calls.values() for day, _ in each}
        days |= {event.date for advantage in argued for event in advantage.history}
        if len(days) < 2:
            return None
        by_year = len({self.when(day) for day in days}) > MOST_MONTHS
        column = {
            day: str(day.year) if day and by_year else self.when(day)
            for day in sorted(days, key=lambda day: day or date.min)
        }
        columns = list(dict.fromkeys(column.values()))

        def spread(events: Sequence[Event]) -> list[list[Event]]:
            return [[event for event in events if column[event.date] == name] for name in columns]

        return ThesisTimeline(
            columns,
            {
                of: [[value for day, value in each if column[day] == name] for name in columns]
                for of, each in calls.items()
                if each
            },
            [(advantage, spread(advantage.history)) for advantage in argued],
        )


def _spelt_out(call: str) -> str:
    plain = call.casefold().lstrip("+＋")
    return {"ow": "overweight", "uw": "underweight"}.get(plain, plain)


def is_past(advantage: Advantage) -> bool:
    return bool(advantage.history) and advantage.history[-1].kind in ("left_out", "dropped")
