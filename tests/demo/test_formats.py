"""`demo --format`, held to the fault run's audits, which must also notice what goes wrong."""

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F

from games.league.models import Event
from games.models import Participant
from tests.faults.formats import audit_event

pytestmark = pytest.mark.django_db


def played(capsys, *flags):
    call_command("demo", *flags)
    event = Event.objects.get(club__slug="demo-club")
    assert capsys.readouterr().out.splitlines()[-1] == f"/events/{event.pk}/"
    audit_event(event)
    return event


def test_a_knockout_is_played_to_its_trophy(capsys):
    event = played(capsys, "--event=5", "--format=knockout", "--seats=3")
    assert list(event.tables.values_list("game", flat=True)) == [1, 1, 2]
    Participant.objects.filter(player=event.trophies.get().player).update(score=9999)
    with pytest.raises(AssertionError):
        audit_event(event)


def test_a_partners_night_is_played_with_a_bot(capsys):
    event = played(capsys, "--event=3", "--format=partners", "--games=2", "--seats=4")
    assert Participant.objects.filter(player=None).count() == 2
    event.entrants.filter(pk=event.entrants.first().pk).update(points=F("points") + 6)
    with pytest.raises(AssertionError):
        audit_event(event)


@pytest.mark.parametrize(
    ("flags", "why"),
    [
        ("--format=partners", "Give --event PLAYERS too"),
        ("--event=8 --format=swiss", "invalid choice: 'swiss'"),
        ("--event=8 --format=knockout --games=2", "--format knockout takes no --games"),
        ("--event=8 --format=partners --seats=3", "--format partners always has --seats 4, not 3"),
    ],
)
def test_flags_that_make_no_sense_together_are_refused(flags, why):
    with pytest.raises(CommandError, match=why):
        call_command("demo", *flags.split())
