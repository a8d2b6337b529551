"""The knowledge bases as a workspace has them: browse them, and keep the rulebook's versions."""
