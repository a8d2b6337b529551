"""Plans on disk."""

import json
from pathlib import Path

from pydantic import ValidationError

from moatcheck.errors import InputError
from moatcheck.reading.formats import decode_text, read_bytes
from moatcheck.research.plan.shapes import Plan


def read_plan(path: Path) -> Plan:
    """A saved plan, or the plan inside `research.json` or the output of `--dry-run --json`."""
    try:
        content = json.loads(decode_text(path.name, read_bytes(path)))
        is_wrapped = isinstance(content, dict) and "plan" in content
        return Plan.model_validate(content["plan"] if is_wrapped else content)
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"])) or "the top"
        raise InputError(f"{path} is not a plan. Correct {where}: {fault['msg']}.") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not JSON. Correct it: {error}.") from None
