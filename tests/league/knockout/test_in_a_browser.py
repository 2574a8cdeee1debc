"""A knockout of nine, from its form to its trophy. Two of them have browsers, and there is a television."""

from datetime import timedelta
from itertools import count
from random import Random

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import Player
from games.bots.playouts import play_on
from games.bots.simple import at_random, greedy
from games.engine import DRAW, scoring
from games.league.events import entries
from games.league.models import Event
from tests.factories import make_player
from tests.support.browser import assert_accessible
from tests.support.league import make_club
from tests.support.legibility import faults_in
from tests.support.processes import wait_until
from tests.support.table import make_moves, position_of

SMALL_PHONE, TELEVISION = {"width": 360, "height": 640}, {"width": 1920, "height": 1080}
# A page waits while its result is read, and again before it takes anyone to watch.
MOVED_ON_MS = 60_000


def dealt(event, game):
    tables = event.tables.filter(game=game)
    wait_until(lambda: tables.exists() and not tables.filter(match=None).exists(), 60, f"game {game}")
    return list(tables)


def finish(table, places):
    """The rest of the match is played so that the cards give each player this place."""
    match = table.match
    wanted = tuple(places[seat.player] for seat in match.participants.order_by("seat"))
    make_moves(match, *moves_to(position_of(match).state, wanted))


def moves_to(state, places):
    def dawdling(view, rng):
        return DRAW if view.can_draw and rng.random() < 0.5 else at_random(view, rng)

    # The winner hurries and the loser hangs back, so that the search is short.
    players = [{1: greedy, len(places): dawdling}.get(place, at_random) for place in places]
    for attempt in count():
        steps = list(play_on(state, players, Random(attempt)))
        if scoring.places(steps[-1].after.scores) == places:
            return [str(step.move) for step in steps]


def expect_at(page, table, *, playing):
    shown = page.locator("#table[data-me]" if playing else "#table:not([data-me])")
    expect(shown).to_have_attribute("data-match", table.match.slug, timeout=MOVED_ON_MS)


@pytest.mark.long
def test_a_knockout_of_nine_with_a_no_show_and_a_tie_to_its_trophy(start_server, new_page, ann, ben):
    server = start_server(env={"DURBAN_PACE": "1"})
    cat, dev, eve, fay, gus, hal, ivy = map(make_player, ("Cat", "Dev", "Eve", "Fay", "Gus", "Hal", "Ivy"))
    club = make_club(ann, ben, cat, dev, eve, fay, gus, hal, ivy)
    anns, bens = (new_page(SMALL_PHONE, player, reduced_motion="reduce") for player in (ann, ben))

    anns.goto(f"/clubs/{club.slug}/events/new/")
    expect(anns.get_by_role("group", name="Who may enter")).to_be_hidden()
    anns.get_by_role("radio", name="Knockout").check()
    expect(anns.get_by_role("group", name="Who may enter")).to_be_visible()
    expect(anns.get_by_role("group", name="Games")).to_be_hidden()
    anns.get_by_role("button", name="Create the event").click()
    anns.get_by_role("button", name="Enter", exact=True).click()
    expect(anns.locator("#choices")).to_be_visible()
    event = club.events.get()
    # Seeds go by order of entry, as the season has no table yet. Ivy will not come.
    for player in (cat, dev, eve, ben, fay, gus, hal, ivy):
        entries.enter(event, player)
    Event.objects.filter(pk=event.pk).update(timer=600)
    Player.objects.filter(pk=ivy.pk).update(seen_at=timezone.now() - timedelta(minutes=6))
    bens.goto(event.get_absolute_url())
    television = new_page(TELEVISION, ann, device_scale_factor=0.5)
    television.goto(f"/events/{event.pk}/tv/")
    expect(bens.locator("#game-1 .bracket-table")).to_have_count(3)

    anns.get_by_role("link", name="Organise this event").click()
    anns.get_by_text("Start now").click()
    anns.get_by_role("button", name="Start the event").click()
    first, second = dealt(event, 1)
    for page in (anns, bens):
        expect_at(page, first, playing=True)
    expect(bens.locator("#event-banner")).to_contain_text("Semi-finals")
    expect(television.locator("#game-1")).to_contain_text("Absent, so out: Ivy")

    finish(first, {ann: 1, eve: 2, ben: 2, hal: 4})
    expect(anns.locator("#fate")).to_contain_text("You’re through to the final")
    expect(bens.locator("#fate")).to_contain_text("the tie went to the better seed")
    expect_at(bens, second, playing=False)
    expect(television.locator("#game-1-table-1")).to_contain_text("A tie, settled by seed")

    finish(second, {cat: 1, dev: 2, fay: 3, gus: 4})
    expect(bens.locator("#watch-later")).to_be_visible(timeout=MOVED_ON_MS)
    expect(bens.locator("#game-2 li bdi")).to_have_text(["Ann", "Cat", "Dev", "Eve"])
    assert_accessible(bens)
    assert faults_in(bens) == []
    for player in (cat, dev, eve):
        entries.get_ready(event, player, 2)
    anns.get_by_role("button", name="Ready").click()
    [final] = dealt(event, 2)
    expect_at(anns, final, playing=True)
    expect_at(bens, final, playing=False)

    # He stops watching, and thinks better of it.
    bens.get_by_role("link", name="Stop watching").click()
    expect(bens.locator("#watch-table")).to_be_visible()
    expect(bens.get_by_role("button", name="Stop watching")).to_be_hidden()
    bens.locator("#watch-table").click()
    expect_at(bens, final, playing=False)

    finish(final, {ann: 1, eve: 2, cat: 3, dev: 4})
    expect(anns.locator("#winner")).to_contain_text("You win the knockout!", timeout=MOVED_ON_MS)
    expect(bens.get_by_role("img", name="The knockout’s trophy")).to_be_visible(timeout=MOVED_ON_MS)
    expect(television.locator("#winner")).to_have_text("Ann wins")
    assert_accessible(television)
    assert [(trophy.player, trophy.kind) for trophy in club.trophies.all()] == [(ann, "knockout")]
    assert "Traceback" not in server.log
