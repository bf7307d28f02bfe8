"""What a game's record shows: its review, its luck, its prices."""

from fievre.analysis.accounts import breakdown, luck
from fievre.analysis.collections import read_folder, rounds, sample, samples
from fievre.analysis.reviewing import Review, review

__all__ = ["Review", "breakdown", "luck", "read_folder", "review", "rounds", "sample", "samples"]
