from django.db.models import F

from tests.factories import make_match
from tests.support.sockets import TableSocket


def test_a_table_that_stood_still_for_two_hours_waits_for_each_player(start_server, ann, ben):
    match = make_match(ann, ben, timer=60, seed="1" * 64)
    match.entries.update(at=F("at") - 7200, due=F("due") - 7200)
    server = start_server()
    second = TableSocket(server, match.room, ben)
    second.until("You came back")
    assert "Waiting up to 15 min for <bdi>Ann" in second.frames[-1]
    first = TableSocket(server, match.room, ann)
    assert "data-left" in first.until("You came back")
    assert list(match.entries.values_list("kind", flat=True)) == ["deal", "wait", "return", "return"]
    for socket in (first, second):
        socket.close()
