"""Players, rooms and matches for tests, made the way the site makes them."""

from itertools import count

from accounts.guests import create_guest
from accounts.models import Player
from games import live, rooms
from games.engine import Rules

_numbers = count(1)


def make_player(name=None, **fields):
    return Player.objects.create_user(name or f"Player{next(_numbers)}", **fields)


def make_guest(nickname=""):
    return create_guest(nickname)


def make_room(*people, bots=0, level="normal", size=None, timer=None, public=False, **options):
    """A waiting room that the first person owns. Other keywords are the preset and options of its rules."""
    people = people or [make_player()]
    rules = Rules.from_options({"preset": "durban", **options})
    size = size or max(4, len(people) + bots)
    room = rooms.create(people[0], rooms.Setup(rules, size, timer or (15 if public else None), public))
    for player in people[1:]:
        rooms.join(room, player)
    for _ in range(bots):
        rooms.add_bot(room, people[0], level)
    room.refresh_from_db()
    return room


def make_match(*people, seed=None, **settings):
    """A live match, seated in the order given with any bots last. Other keywords are `make_room`'s."""
    room = make_room(*people, **settings)
    room.seats.update(side=None)
    return rooms.start(room, room.owner, seed=seed or room.seed)


def make_finished_match(*people, **settings):
    """A match that bots have played to its end for everyone."""
    match = make_match(*people, **settings)
    live.play_out(match)
    match.refresh_from_db()
    match.room.refresh_from_db()
    return match
