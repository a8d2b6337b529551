"""The advantages that a company claims in its own voice, as on an earnings call.

Nearly all that it says is praise, which reads like an advantage. So only a sentence that sets
the company against its rivals counts as one.
"""

from collections.abc import Sequence

from moatcheck.pipeline.extract.theses.arguments import Argument, without_restatements
from moatcheck.pipeline.extract.theses.candidate import Candidate
from moatcheck.pipeline.extract.theses.likeness import Likeness

# The classifier's probability. It need only agree, since the words have made the claim.
LEAST = 0.5

_NO_CLAIM = {"courtesy", "guidance", "question", "risk", "supposes", "of_another"}


def find_advantages(lines: Sequence[Candidate], likeness: Likeness) -> list[Argument]:
    """The surest first."""
    arguments = []
    for line in lines:
        if "outdoes" in line.marks and line.chance("advantage") > LEAST:
            # "That sets us apart" leaves it to the sentence before to say what does.
            said = [*line.before[-1:], line] if "points_back" in line.marks else [line]
            if not any(each.marks & _NO_CLAIM for each in said):
                goes_on = [after for after in line.after if "refers_back" in after.marks]
                arguments.append(Argument(said[0], [*said, *goes_on]))
    distinct = without_restatements(arguments, likeness)
    return sorted(distinct, key=lambda argument: -argument.statement.chance("advantage"))
