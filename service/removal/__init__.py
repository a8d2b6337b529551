"""Remove checks so that nothing of a confidential report is left in the workspace."""

from moatcheck.service.removal.checks import Removal, RemovedCheck, remove_checks

__all__ = ["Removal", "RemovedCheck", "remove_checks"]
