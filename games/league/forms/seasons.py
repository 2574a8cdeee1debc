"""A season's name and dates."""

from typing import Any

from accounts.models import Player
from games.league.forms.editing import EditForm
from games.league.forms.fields import Words
from games.league.locking import organising
from games.league.models import Season
from games.league.points import seasons
from games.league.typed import DayField
from games.rooms.choosing.fields import NumberField


class SeasonForm(EditForm):
    FIELDS = ("name", "first_day", "last_day", "best")

    name = Words(label="Season name")
    first_day = DayField()
    last_day = DayField()
    best = NumberField(
        label="How many of a player’s best events count", required=False, min_value=1, max_value=999
    )

    def __init__(self, data: Any, by: Player, season: Season) -> None:
        super().__init__(data, by, initial=self._values(season))
        self.remember(self._values(season))
        self.fields["best"].widget.attrs["placeholder"] = "All"
        self.season = season

    def save(self) -> Season:
        changes = self.changes({name: self.cleaned_data[name] for name in self.FIELDS})
        with organising(self.season.club, self.by, self.season):
            seasons.edit(self.season, self.by, **self._values(self.season) | changes)
        return self.season

    def _values(self, season: Season) -> dict[str, Any]:
        return {name: getattr(season, name) for name in self.FIELDS}
