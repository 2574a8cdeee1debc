"""Writes data/dd78670/ (see writing.py)."""

import time

from django.test import Client
from writing import signed_up, write

from tests.support.processes import wait_until


def use_the_site():
    from tests.support.server import Server

    with Server() as server:
        return play(server)


def play(server):
    from django.contrib.auth import get_user

    from games import live
    from games.models import DailyDeal, Match, Rating, Room
    from tests.factories import make_finished_match
    from tests.faults.players import Person

    def room_at(response):
        return Room.objects.get(code=response.url.split("/")[2])

    ann, ben, guest = signed_up("Ann"), signed_up("Ben"), Client()
    rated = [make_finished_match(get_user(ann), get_user(ben), public=True) for _ in range(2)]

    form = {"nickname": "Zoë", "preset": "classic", "size": 5, "timer": 30, "hand_size": 6}
    waiting = room_at(guest.post("/new/", form))
    ben.post(f"/t/{waiting.code}/join/")

    playing = room_at(
        guest.post("/new/", {"preset": "durban", "timer": "none", "end_by": "rounds", "end_at": 1})
    )
    guest.post(f"/t/{playing.code}/bots/", {"level": "normal"})
    guest.post(f"/t/{playing.code}/start/")
    playing.refresh_from_db()
    person = Person(playing.match.participants.get(player=get_user(guest)), [server], 0, playing=True)
    person.start()
    wait_until(lambda: person.furthest >= 4, 120)
    person.playing = False
    time.sleep(2)
    assert person.on_turn

    daily = room_at(ann.post("/daily/")).match
    live.play_out(daily)
    wait_until(lambda: Match.objects.exclude(sequence=None).count() == 3)
    return {
        "cookies": {name: one.cookies["sessionid"].value for name, one in (("Ann", ann), ("Zoë", guest))},
        "waiting": waiting.code,
        "playing": {"code": playing.code, "moves": person.furthest, "hand": person.hand},
        "records": {match.slug: ann.get(f"/m/{match.slug}/record.json").json() for match in [*rated, daily]},
        "history": ann.get("/players/Ann/matches.csv").getvalue().decode("utf-8-sig"),
        "rating": Rating.objects.get(player=get_user(ann)).points,
        "daily": {"par": sum(DailyDeal.objects.get().par), "share": ann.get("/daily/").context["share"]},
    }


if __name__ == "__main__":
    write("dd78670", use_the_site, DURBAN_PACE="0")
