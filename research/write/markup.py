"""Other people's words in Markdown, where they must stay words."""

import re
from collections.abc import Iterable, Sequence
from urllib.parse import quote

_MARKUP = re.compile(r"[\\`*\[\]<]|~(?=~)|(?<!\w)_|_(?!\w)|&(?=#?\w+;)|^[#>+=-]")


def escaped(text: object) -> str:
    words = _MARKUP.sub(r"\\\g<0>", " ".join(str(text).split()))
    return re.sub(r"^(\d+)([.)] )", r"\1\\\2", words)


def link(title: str, url: str) -> str:
    if not url.startswith(("http://", "https://", "file://")):
        return escaped(title)
    return f"[{escaped(title)}]({quote(url, safe=':/?#@!$&+,;=%~')})"


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def line(cells: Sequence[object]) -> str:
        return "| " + " | ".join(escaped(cell).replace("|", r"\|") for cell in cells) + " |"

    return "\n".join([line(header), "|---" * len(header) + "|", *map(line, rows)])
