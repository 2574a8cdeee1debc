from datetime import timedelta

from django.utils import timezone

from games.live.messaging import notes
from games.models import Block, Note
from games.players.deletion import delete_account
from games.players.guests import merge_guest
from tests.factories import make_guest
from tests.support.sockets import alerts_of


def test_a_note_waits_as_text_until_its_player_reads_it(client, ann, ben):
    for _ in range(2):
        notes.leave([ann.pk], "<b>Ben</b> can’t play.", "/friends/")
    [alert] = alerts_of(ann)
    assert "&lt;b&gt;Ben" in alert.html
    read = f"/notes/{Note.objects.get().pk}/read/"
    client.force_login(ben)
    assert (client.post(read).url, len(alerts_of(ann))) == ("/", 1)
    client.force_login(ann)
    assert (client.post(read).url, alerts_of(ann)) == ("/friends/", [])


def test_a_note_follows_a_merge_and_goes_with_whom_it_names(ann, ben):
    guest = make_guest("Tia")
    notes.leave([guest.pk], "Ben can’t play.", about=ben)
    merge_guest(guest, ann)
    assert len(alerts_of(ann)) == 1
    block = Block.objects.create(player=ann, blocked=ben)
    assert alerts_of(ann) == []
    block.delete()
    delete_account(ben)
    assert not Note.objects.exists()


def test_a_note_that_is_never_read_is_dropped(ann):
    Note.objects.create(player=ann, text="Old", left_at=timezone.now() - notes.KEPT - timedelta(days=1))
    notes.leave([ann.pk], "New")
    notes.drop_old()
    assert Note.objects.get().text == "New"
