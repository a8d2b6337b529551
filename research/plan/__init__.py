"""The research plan: its shape, how one is drawn up, and the checks before it is run."""
