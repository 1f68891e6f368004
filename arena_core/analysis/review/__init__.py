"""Why a battle was lost: each side's costliest mistakes, each with an alternative that did better."""

from arena_core.analysis.review.model import Review, ReviewedMistake
from arena_core.analysis.review.reviewer import review
from arena_core.analysis.review.store import review_file, stored_review

__all__ = ["Review", "ReviewedMistake", "review", "review_file", "stored_review"]
