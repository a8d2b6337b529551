"""Each advantage takes the confirmed category that it most resembles, if any."""

from moatcheck.kb.rulebook import Rulebook
from moatcheck.pipeline.corrections.identity import example_of
from moatcheck.pipeline.corrections.likeness import embed, gist_of
from moatcheck.pipeline.scoring import with_revised
from moatcheck.schemas.stages import CheckedClaims
from moatcheck.settings import Settings

# Likeness to the nearest of a category's members.
BELONGS = 0.45


def with_categories(claims: CheckedClaims, rulebook: Rulebook, settings: Settings) -> CheckedClaims:
    members = [
        (category.name, member)
        for category in rulebook.categories
        for member in category.members or (category.name,)
    ]
    if not (members and (advantages := claims.advantages)):
        return claims
    gists = [gist_of(example_of(advantage, claims)) for advantage in advantages]
    vectors = embed([*gists, *(member for _, member in members)], settings)
    likeness = vectors[: len(gists)] @ vectors[len(gists) :].T
    sorted_in = [
        advantage.model_copy(update={"category": members[int(row.argmax())][0]})
        for advantage, row in zip(advantages, likeness, strict=True)
        if row.max() >= BELONGS
    ]
    return with_revised(claims, sorted_in)
