"""Planning an event, and voiding one of its tables."""

from datetime import datetime
from typing import Any, cast

from django import forms

from accounts.models import Player
from games.league.events import entries, schedule
from games.league.events.length import likely_to_outlast
from games.league.formats import FORMATS, Format
from games.league.forms.editing import OrganisersForm
from games.league.forms.fields import Words, one_of
from games.league.forms.plans import KindForm, StartForm, TableForm, start_fields, stored_plan
from games.league.membership import cup
from games.league.models import Club, Event
from games.league.models.club import ABOUT_LENGTH
from games.league.models.event import CAP_MINUTES, GAMES, SEATS
from games.rooms.choosing.fields import NumberField

# The parts of a plan that only some formats ask for, and the field of each.
ASKED = {"games": "number_of_games", "seats": "seats", "bots": "bots", "open_to": "open_to", "top": "top"}
# What the warning about the time cap depends on, besides the table.
LENGTH = ("format", "seats", "cap", "in_hall")


class EventForm(TableForm, StartForm, KindForm):
    """`event` gives the starting values. Unless it is saved or of a series, the form makes a new one."""

    ALWAYS = ("name", "format", "cap", *KindForm.KIND)
    PLAN = (*ALWAYS, *ASKED)

    starts_at: datetime

    name = Words(label="Event name")
    format = one_of("Format", {key: one.name for key, one in FORMATS.items()})
    open_to = forms.ChoiceField(label="Who may enter", choices=Event.OpenTo.choices, widget=forms.RadioSelect)
    top = NumberField(label="Number who qualify", min_value=2, max_value=entries.MOST_ENTRANTS)
    number_of_games = one_of("Games", {number: str(number) for number in GAMES})
    seats = one_of("Most seats a table", {number: str(number) for number in SEATS})
    cap = NumberField(
        label="Time cap a game, in minutes", min_value=CAP_MINUTES[0], max_value=CAP_MINUTES[-1]
    )
    bots = one_of("Fill with bots", {False: "No", True: "Yes"})
    every_night = one_of("Change", {False: "This night", True: "All nights"})

    def __init__(self, data: Any, by: Player, event: Event) -> None:
        start = start_fields(event.club, event.starts_at) | {"number_of_games": str(event.games)}
        super().__init__(data, by, event, *self.PLAN, weekly="false", every_night="false", **start)
        self.event, self.editing = event, bool(event.pk or event.series_id)
        when = start_fields(event.club, event.starts_at)
        self.remember(stored_plan(event, "timer", *self.PLAN) | {"start": "{day} {time}".format(**when)})
        self.fields["time"].label = f"Time in {event.club.zone.key.rpartition('/')[2].replace('_', ' ')}"
        if event.club.of_the_site:
            # Players enter the site's own events themselves.
            ways = [way for way in Event.OpenTo.choices if way[0] != Event.OpenTo.PICKED]
            cast(forms.ChoiceField, self.fields["open_to"]).choices = ways

    def formats(self) -> list[tuple[Any, Format]]:
        """Each radio button, with its format."""
        return list(zip(self["format"], (one(self.event) for one in FORMATS.values()), strict=True))

    def asked(self) -> set[str]:
        """Those of ASKED that apply to what was chosen."""
        chosen = FORMATS.get(self.cleaned_data.get("format", ""))
        asks = set(chosen.asks if chosen else ())
        return asks if self.cleaned_data.get("open_to") == Event.OpenTo.TOP else asks - {"top"}

    def clean(self) -> dict[str, Any]:
        for name in ASKED.keys() - self.asked():
            self.errors.pop(ASKED[name], None)
        # An edit may leave the start alone, so `schedule.edit` checks that one.
        if moment := self.read_start(self.event.club, check=not self.editing):
            self.starts_at = moment
        return super().clean()

    def warning(self) -> str:
        """About the values that were sent, as far as they can be read."""
        self.is_valid()
        if hasattr(self, "rules") and self.cleaned_data.keys() >= {"timer", *LENGTH}:
            event = Event(**self.values(*LENGTH))
            event.fit_format()
            return length_warning(event)
        return ""

    def listed_names(self) -> list[str]:
        listed = self.event.club.members.filter(listed=True, left_at=None).select_related("player")
        return sorted((member.player.name for member in listed), key=str.casefold)

    def save(self) -> Event:
        event, chosen = self.event, self.cleaned_data
        plan = self.values(*self.ALWAYS) | {name: chosen[ASKED[name]] for name in self.asked()}
        if not self.editing:
            return schedule.create(event.club, self.by, self.starts_at, weekly=chosen["weekly"], **plan)
        changes = self.changes(plan | {"start": f"{self.starts_at:%Y-%m-%d %H:%M}"})
        starts_at = self.starts_at if changes.pop("start", None) else None
        with schedule.stored(event, self.by) as night:
            schedule.edit(night, self.by, starts_at, every_night=chosen["every_night"], **changes)
        return night


def usual_event(club: Club) -> Event:
    """What a new event's form starts from."""
    starts_at = cup.next_friday_evening(club)
    return Event(club=club, name="Card night", options=club.options, timer=club.timer, starts_at=starts_at)


def length_warning(event: Event) -> str:
    if event.in_hall or not likely_to_outlast(event.played_as.rules, event.seats, event.timer, event.cap):
        return ""
    return "A match of this length is likely to outlast the time cap, when a bot finishes it for everyone."


class VoidForm(OrganisersForm):
    reason = Words(ABOUT_LENGTH, label="Why", error_messages={"required": "Say why: everyone will see it."})
