"""Founding a club, and its settings."""

from datetime import datetime
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.conf import settings

from accounts.models import Player
from games.engine import DURBAN
from games.league.forms.fields import Words, one_of
from games.league.forms.plans import KindForm, StartForm, TableForm, start_fields, stored_plan
from games.league.membership import cup
from games.league.models import Club
from games.league.models.club import ABOUT_LENGTH


def zone_choices() -> list[tuple[str, str]]:
    return [("", f"The site’s ({settings.TIME_ZONE.replace('_', ' ')})"), *_zones()]


@cache
def _zones() -> list[tuple[str, str]]:
    places = (zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc"))
    return [(zone, zone.replace("_", " ")) for zone in [*sorted(places), "UTC"]]


class ClubForm(TableForm):
    SETTINGS = ("name", "about", "open", "time_zone")

    name = Words(label="Club name")
    about = Words(ABOUT_LENGTH, label="A line about it (optional)", required=False)
    open = one_of("Who can join", {False: "Private", True: "Open"})
    time_zone = forms.ChoiceField(required=False, choices=zone_choices)

    def __init__(self, data: Any, by: Player, club: Club, **initial: Any) -> None:
        super().__init__(data, by, club, *self.SETTINGS, **initial)
        self.club = club
        self.remember(stored_plan(club, "timer", *self.SETTINGS))

    def settings(self) -> dict[str, Any]:
        """Of a club that exists, only those that were changed."""
        values = self.values(*self.SETTINGS)
        return self.changes(values) if self.club.pk else values


class FoundingForm(ClubForm, StartForm, KindForm):
    """A club and its first weekly night. Once it is valid, `starts_at` is set if they want the night."""

    starts_at: datetime | None = None

    weekly = one_of("A weekly night", {True: "Every week", False: "Not yet"})

    def __init__(self, data: Any, by: Player) -> None:
        club = Club(options=DURBAN.options())
        start = start_fields(club, cup.next_friday_evening(club))
        super().__init__(data, by, club, weekly="true", in_hall="false", place="", note="", **start)
        self.fields["day"].required = self.fields["time"].required = self["weekly"].value() == "true"
        self.fields["time"].label = "Time, club’s zone"

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("weekly"):
            self.starts_at = self.read_start(Club(time_zone=self.cleaned_data.get("time_zone", "")))
        return super().clean()
