"""The waiting room and what follows a result reach those who are seated over their socket."""

import re
from types import SimpleNamespace

from games import live, rooms
from tests.factories import make_guest, make_match, make_room
from tests.support.rooms import fresh


def test_a_newcomer_is_shown_to_the_seated_and_only_signalled_to_onlookers(join, client, ann):
    room = make_room(ann, timer=15)
    client.force_login(ann)
    owner, onlooker = (join(SimpleNamespace(room=room), player) for player in (ann, None))
    rooms.join(room, make_guest("O'Neil"))
    frame = owner.until('id="company"')
    assert "O&#x27;Neil" in frame
    assert "Start the match" in frame
    assert "csrfmiddlewaretoken" not in frame
    # The page adds its token only to a form that says that it posts.
    assert '<form id="withdraw" method="post"' in frame
    assert "wa.me" not in frame
    drawn_for = re.search(r'data-drawn-for="(\w+)"', frame)[1]
    assert f'data-frame="{drawn_for}"' in client.get(room.get_absolute_url()).text
    assert onlooker.until('id="signal"').endswith("</i>")

    rooms.change_settings(room, ann, rooms.Setup(timer=60))
    assert drawn_for not in owner.until('id="company"')


def test_a_rematch_is_asked_for_over_the_socket_and_a_second_tap_does_nothing(join, ann, ben):
    match = make_match(ann, ben)
    first, second, onlooker = (join(match, player) for player in (ann, ben, None))
    live.play_out(match)
    assert "Wins" in second.until('id="rematch"')
    first.until('id="rematch"')
    onlooker.send("rematch")
    assert "no seat" in onlooker.refusal()
    first.send("rematch")
    second.until("Ann wants a rematch")
    for _ in range(2):
        second.send("rematch", match=match.slug)
    second.until('data-phase="playing"')
    assert not any("refusal" in frame for frame in second.drain() + second.frames)
    assert (fresh(match.room).phase, match.room.matches.count()) == ("playing", 2)


def test_a_page_fetches_its_invitation_again_when_the_owners_name_changes(join, ben):
    owner = make_guest("Zola")
    room = make_room(owner)
    rooms.join(room, ben)
    socket, digests = join(SimpleNamespace(room=room), ben), []
    for name in ("Zola", "Zola", "Zanele"):
        owner.nickname = name
        owner.save()
        live.room_changed(room.pk)
        digests.append(re.search(r'data-drawn-for="(\w+)"', socket.until('id="company"'))[1])
    assert digests[0] == digests[1] != digests[2]
