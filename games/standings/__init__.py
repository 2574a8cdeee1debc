"""Counting ended matches into places, statistics, ratings and leaderboards. See docs/ratings.md."""

from games.standings.counting import count_match, void_match
from games.standings.eligibility import rated_players, rating_note

__all__ = ["count_match", "rated_players", "rating_note", "void_match"]
