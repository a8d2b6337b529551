"""Write constraints.txt: all that pyproject.toml needs, at the versions that are installed.

To upgrade a package, install the new version, run the tests, then `make constraints`.
"""

import sys
import tomllib
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

ROOT = Path(__file__).resolve().parents[1]
HEADER = "# The versions that development and CI use. Regenerate with `make constraints`.\n"


def declared() -> list[Requirement]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    groups = [project["dependencies"], *project["optional-dependencies"].values()]
    return [Requirement(line) for group in groups for line in group]


def installed_versions(requirements: list[Requirement]) -> dict[str, str]:
    versions, seen = {}, set()
    waiting = [(requirement, "") for requirement in requirements]
    while waiting:
        requirement, extra = waiting.pop()
        name = canonicalize_name(requirement.name)
        if requirement.marker and not requirement.marker.evaluate({"extra": extra}):
            continue
        installed = distribution(name)
        # Without a build's label, such as torch's +cpu, which only some machines can get.
        versions[name] = Version(installed.version).public
        for wanted in {"", *requirement.extras}:
            if (name, wanted) not in seen:
                seen.add((name, wanted))
                waiting += [(Requirement(line), wanted) for line in installed.requires or ()]
    return versions


if __name__ == "__main__":
    try:
        pins = installed_versions(declared())
    except PackageNotFoundError as error:
        sys.exit(f"{error.name} is not installed. Run `make install` first.")
    lines = (f"{name}=={version}\n" for name, version in sorted(pins.items()))
    (ROOT / "constraints.txt").write_text(HEADER + "".join(lines), encoding="utf-8")
