"""Every page outside the league reads on a small phone, with long names and with text at 175%."""

import pytest

from games.engine import MZANSI
from games.friends import friendships, invitations
from games.models.time_control import DAY
from games.rooms.choosing import house_rules
from games.standings import count_match
from tests.factories import make_finished_match, make_guest, make_match, make_player, make_room
from tests.support.legibility import covered_when_focused, faults_in, small_screens

OPEN_EVERYTHING = "document.querySelectorAll('details').forEach((one) => (one.open = true))"


@pytest.mark.long
def test_no_page_scrolls_sideways_or_crops_or_breaks_a_word_or_hides_the_focus(new_page):
    me, friend = make_player("Nomthandazo" + "W" * 9, email="n@example.org"), make_player("W" * 20)
    guest = make_guest("M" * 20)
    for other in (friend, guest):
        friendships.ask(other, me)
    friendships.accept(me, friend)
    house_rules.save(me, "W" * 24, MZANSI)
    match = make_finished_match(me, friend, public=True)
    count_match(match.pk)
    make_match(me, guest, timer=DAY)
    room = make_room(me, friend, guest, bots=1, size=6, public=True)
    invitations.challenge(friend, me, DAY)

    page, faults = new_page(player=me), []
    for path in (
        "/",
        "/you/",
        "/rules/",
        "/rules/saved/",
        "/new/",
        room.get_absolute_url(),
        match.get_absolute_url(),
        "/leaderboard/",
        f"/players/{me.username}/",
        "/daily/",
        "/friends/",
        "/accounts/settings/",
    ):
        page.goto(path)
        page.evaluate(OPEN_EVERYTHING)
        page.evaluate("document.fonts.ready")
        for screen in small_screens(page):
            faults += [
                f"{path} at {screen}: {fault}" for fault in faults_in(page) + covered_when_focused(page)
            ]
    assert not faults, "\n".join(faults)
