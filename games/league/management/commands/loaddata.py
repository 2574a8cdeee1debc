from typing import Any

from django.core.management.commands import loaddata

from accounts.models import Player
from games.league.membership import cup
from games.league.models import Club


class Command(loaddata.Command):
    """Django's command. A site that moves here brings its own club, in place of the one from `migrate`."""

    def loaddata(self, fixture_labels: Any) -> None:
        # Before any row is loaded: later, the deletion would cascade to loaded rows that have the same ids.
        if not Player.objects.exists():
            Club.objects.filter(of_the_site=True).delete()
        super().loaddata(fixture_labels)
        cup.found()
