"""What staff do through one worker reaches the pages that are open on another."""

import pytest

from games.live.worker.sockets import TURNED_AWAY
from tests.factories import make_finished_match, make_player
from tests.support.browser import session_key
from tests.support.browsing import Browsing
from tests.support.processes import wait_until
from tests.support.sockets import TableSocket


@pytest.mark.long
def test_a_void_and_a_ban_cross_workers(site):
    here, there = site.on_postgresql().serve(workers=2).servers
    wait_until(lambda: site.redis.listeners() == 2, what="both workers to subscribe")
    staff = Browsing(here, sessionid=session_key(make_player(is_staff=True, is_superuser=True)))
    ann, ben = make_player(), make_player()
    match = make_finished_match(ann, ben, public=True, end_by="rounds", end_at=1)
    anns, bens = (TableSocket(there, match.room, player) for player in (ann, ben))
    for socket in (anns, bens):
        socket.until("Final standings")

    staff.post("/admin/games/match/", action="void", _selected_action=match.pk, confirmed="yes")
    anns.until("Voided by staff")

    staff.post("/admin/accounts/player/", action="ban", _selected_action=ben.pk, confirmed="yes")
    assert bens.close_code() == TURNED_AWAY
    assert "banned" in bens.frames[-1]
    anns.drain()
    anns.close()
