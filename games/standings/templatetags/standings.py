from typing import Any

from django import template

from games.standings.boards import rating_board, wins_board
from games.text import options as wording

register = template.Library()
register.filter("rules_title", wording.title)


@register.inclusion_tag("standings/top_five.html", takes_context=True)
def top_five(context: template.Context) -> dict[str, Any]:
    """The first of these boards that has five players on it, or else the fullest."""
    boards = [
        ("Durban rating", "?board=durban", rating_board("durban")),
        ("Wins this week", "?period=week", wins_board("week", with_bots=True)),
        ("Wins of all time", "?period=all", wins_board("all", with_bots=True)),
    ]
    fullest: dict[str, Any] = {"rankings": []}
    for title, query, board in boards:
        rankings = board.rankings(5)
        if len(rankings) > len(fullest["rankings"]):
            fullest = {"unit": title, "query": query, "rankings": rankings}
        if len(rankings) == 5:
            break
    return fullest | {"user": context.get("user")}
