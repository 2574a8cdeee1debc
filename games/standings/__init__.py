"""Counting ended matches into places, statistics, ratings and leaderboards. See docs/ratings.md."""

from games.standings.counting import count_match, void_match
from games.standings.eligibility import Rated, rated_players, who_is_rated

__all__ = ["Rated", "count_match", "rated_players", "void_match", "who_is_rated"]
