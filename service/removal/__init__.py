"""Remove checks so that nothing of a confidential report is left in the workspace."""
