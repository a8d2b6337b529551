"""A workspace holds confidential reports, so only its owner may read it."""

import stat
from contextlib import suppress
from pathlib import Path

# Whatever moatcheck puts at the top of a workspace.
OWN = ("moatcheck.db*", "cache", "running", "edgar[.-]*", "research-routes.jsonl")


def keep_private(home: Path) -> None:
    """A folder that also holds other things, as /tmp does, stays open. Ours in it are closed."""
    with suppress(OSError):  # On a read-only disk, or in someone else's workspace.
        home.mkdir(0o700, parents=True, exist_ok=True)
        (home / "cache").mkdir(0o700, exist_ok=True)
        entries = list(home.iterdir())
        own = [path for path in entries if any(map(path.match, OWN))]
        is_shared = own != entries or home.stat().st_mode & stat.S_ISVTX
        close_to_others(*own, *([] if is_shared else [home]))


def close_to_others(*paths: Path) -> None:
    for path in paths:
        with suppress(OSError):
            if (mode := stat.S_IMODE(path.stat().st_mode)) & 0o077:
                path.chmod(mode & ~0o077)
