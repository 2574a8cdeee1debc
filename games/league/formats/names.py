"""What an event's games are called, made from the short names that its format gives them."""

from games.league.models import Event


def game_name(event: Event, game: int) -> str:
    """With how many there are, if that is set."""
    name, games = event.played_as.short_game_name(game), event.set_games
    return f"{name} of {games}" if games else name


def game_in_a_sentence(event: Event, game: int) -> str:
    return in_a_sentence(event.played_as.short_game_name(game))


def in_a_sentence(short_name: str) -> str:
    """As in "after game 2" and "after the final"."""
    return short_name.lower() if short_name[-1:].isdigit() else f"the {short_name.lower()}"
