"""The pages: rendered here, in English or Japanese, with a style sheet and scripts of our own."""

from moatcheck.service.web.pages import batches, checks, coverage, feedback, knowledge, login, rules
from moatcheck.service.web.pages.review import check

__all__ = ["PARTS", "login"]

PARTS = (login, checks, check, feedback, knowledge, rules, coverage, batches)
