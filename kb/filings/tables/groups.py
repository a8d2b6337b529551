"""Which rows head which: section headings, indentation, segment blocks and totals."""

import re
from dataclasses import dataclass
from decimal import Decimal

from moatcheck.kb.filings.tables.shape import LineItem
from moatcheck.kb.filings.tables.wording import is_period_label, read_when

_TOTAL = re.compile(r"(?:sub-?)?totals?\b|net cash\b|cash (?:provided|generated|used)", re.I)
# Rows such as "% of net sales" mean nothing without the row above.
_DEPENDENT = re.compile(
    r"\(?(?:as )?(?:a )?(?:%|percent(?:age)?) (?:of|to)\b"
    r"|(?:%|percent(?:age)?|\$|dollar|constant currency)? ?(?:change|growth|increase|decrease)"
    r"(?:$| ?\(| from| over| vs| versus| compared| ?%)"
    r"|(?:y/y|yoy|year.over.year) (?:%|change|growth)",
    re.I,
)
_NO_GROUP = re.compile(r"commitments(?:$| and contingenc)|contingencies|[\W_]*$", re.I)
# In points. Labels of one level differ by less than this.
_INDENT_SLACK = 2.0


@dataclass(slots=True)
class _Group:
    heading: LineItem
    members: list[LineItem]

    @property
    def indented(self) -> bool:
        return bool(self.members) and _deeper(self.members[0], self.heading)


def assign_groups(lines: list[LineItem]) -> None:
    """Sets `groups` on each line that holds values."""
    stack: list[_Group] = []
    above = banner = ""
    outer: list[_Group] | None = None
    for index, line in enumerate(lines):
        after_values = not index or bool(lines[index - 1].values)
        if not line.values and is_period_label(line.label):
            # Each period repeats the groups under it, and ends those of the period before.
            outer = outer if outer is not None and after_values else list(stack)
            stack, banner = list(outer), line.label
            continue
        if not line.values and _NO_GROUP.match(line.label):
            continue
        if not line.values:
            if after_values or _NO_GROUP.match(lines[index - 1].label):
                _close_for(stack, lines[index : index + _run_of_headings(lines, index)])
            stack.append(_Group(line, []))
            continue
        is_total = not line.label or bool(_TOTAL.match(line.label))
        dependent = bool(_DEPENDENT.match(line.label))
        if not dependent:
            _close_outdented(stack, line, is_total)
        sums_months = line.label.lower().startswith("total") and read_when(banner).months == 1
        line.banner = "" if sums_months else banner
        line.groups = tuple(group.heading.label for group in stack)
        if dependent:
            line.groups += (above,) if above and lines[index - 1].values else ()
            continue
        above = line.label or above
        if stack and _ends(stack[-1], line, is_total):
            stack.pop()
        if stack:
            stack[-1].members.append(line)
        if not is_total and _heads_its_parts(line, lines[index + 1 : index + 30]):
            stack.append(_Group(line, []))


def _deeper(line: LineItem, than: LineItem) -> bool:
    return line.indent > than.indent + _INDENT_SLACK


def _run_of_headings(lines: list[LineItem], start: int) -> int:
    return next((n for n in range(start, len(lines)) if lines[n].values), len(lines)) - start


def _style(line: LineItem) -> tuple[bool, ...]:
    return (*line.look.emphasis, line.label.isupper() and len(line.label) > 5)


def _close_for(stack: list[_Group], headings: list[LineItem]) -> None:
    """A head replaces the open group that looks like it, and everything inside that."""
    heading = headings[0]
    while stack and (stack[-1].heading.values or _deeper(stack[-1].heading, heading)):
        stack.pop()
    alike = [
        depth
        for depth, group in enumerate(stack)
        if _style(group.heading) == _style(heading) and not _deeper(heading, group.heading)
    ]
    if alike:
        del stack[alike[max(0, len(alike) - len(headings))] :]
        return
    while stack and not _deeper(heading, stack[-1].heading):
        if sum(_style(stack[-1].heading)) > sum(_style(heading)):
            break
        stack.pop()


def _close_outdented(stack: list[_Group], line: LineItem, is_total: bool) -> None:
    """A row that stands further left leaves a group, unless it is that group's total."""
    while stack and line.label:
        group = stack[-1]
        outside = _deeper(group.heading, line) and not group.heading.centred and bool(group.members)
        if not outside and not (group.indented and not _deeper(line, group.heading)):
            return
        if not group.heading.values and is_total and _totals(group, line):
            return
        stack.pop()


def _totals(group: _Group, line: LineItem) -> bool:
    return _names(group.heading, line) or _adds_up(group.members, line) or line.label == "Total"


def _names(heading: LineItem, total: LineItem) -> bool:
    words = set(re.findall(r"[a-z]{3,}", heading.label.lower())) - {"and", "from", "cash", "flows"}
    return bool(words) and words <= set(re.findall(r"[a-z]{3,}", total.label.lower()))


def _ends(group: _Group, line: LineItem, is_total: bool) -> bool:
    """Whether this row is the last of its group."""
    if not group.members or group.heading.values:
        return False
    if is_total and line.label and _names(group.heading, line):
        return True
    if group.indented and not _deeper(line, group.heading):
        return True
    # In a segment's block, total revenue is followed by more rows of that segment.
    plain_total = not line.label or line.label.lower() in ("total", "subtotal")
    return plain_total and (len(group.members) == 1 or _adds_up(group.members, line))


def _amounts(line: LineItem) -> list[Decimal]:
    return [value.printed.number for value in line.values if value.printed]


def _adds_up(parts: list[LineItem], total: LineItem) -> bool:
    whole = _amounts(total)
    if not whole or not whole[0] or len(parts) < 2:
        return False
    step = Decimal(1).scaleb(int(whole[0].as_tuple().exponent))
    added = sum(amounts[0] for amounts in map(_amounts, parts) if amounts)
    return abs(added - whole[0]) <= (step if abs(whole[0]) > 100 * step else 0)


def _heads_its_parts(line: LineItem, following: list[LineItem]) -> bool:
    """Subtotals are indented too, so indentation counts only if the parts add up."""
    parts: list[LineItem] = []
    for other in following:
        if not other.values or not _deeper(other, line):
            break
        if not parts or not _deeper(other, parts[0]):
            parts.append(other)
    return _adds_up(parts, line)
