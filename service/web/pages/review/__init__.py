"""The pages of one check: the marked report, its evidence, its feedback and its thesis."""
