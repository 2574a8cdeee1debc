"""Reading a club, an event or a season from a form. Organisers and staff use the same ones."""

import json
from datetime import datetime
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.conf import settings

from accounts.models import Player
from accounts.names import screen
from games.engine import DURBAN
from games.league.events import schedule
from games.league.events.length import likely_to_outlast
from games.league.locking import organising
from games.league.membership import cup
from games.league.membership.names import clean_words
from games.league.models import Club, Event, Season
from games.league.models.club import ABOUT_LENGTH, TITLE_LENGTH
from games.league.models.event import CAP_MINUTES, GAMES, NOTE_LENGTH, PLACE_LENGTH, SEATS
from games.league.points import seasons
from games.league.typed import DayField, TimeField
from games.refusals import Refused
from games.rooms.choosing.fields import NumberField, as_text, choice
from games.rooms.choosing.house_rules import saved_rulesets
from games.rooms.choosing.rules_form import RulesForm

TIMERS = (7, 15, 30, 60)
# For the values that have no one field.
LABELS = {"options": "Rules", "start": "Day and time", "games": "Games"}


class Words(forms.CharField):
    def __init__(self, most: int = TITLE_LENGTH, **kwargs: Any) -> None:
        self.most = most
        super().__init__(widget=forms.TextInput({"maxlength": most}), **kwargs)

    def to_python(self, value: Any) -> str:
        return clean_words(value or "", self.most)


class Lines(forms.CharField):
    """Words that keep their line breaks."""

    def __init__(self, most: int, **kwargs: Any) -> None:
        self.most = most
        widget = forms.Textarea({"maxlength": most, "rows": 2, "class": "written-in"})
        super().__init__(widget=widget, **kwargs)

    def to_python(self, value: Any) -> str:
        # Checked whole first, so that a huge text is refused at once.
        clean_words(value or "", self.most)
        lines = (clean_words(line, self.most) for line in (value or "").splitlines())
        return "\n".join(filter(None, lines))


def _one_of(label: str, labels: dict[Any, str]) -> forms.Field:
    by_text = {as_text(value): value for value in labels}
    choices = [(text, labels[value]) for text, value in by_text.items()]
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=by_text.__getitem__, widget=forms.RadioSelect
    )


def zone_choices() -> list[tuple[str, str]]:
    return [("", f"The site’s ({settings.TIME_ZONE.replace('_', ' ')})"), *_zones()]


@cache
def _zones() -> list[tuple[str, str]]:
    places = (zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc"))
    return [(zone, zone.replace("_", " ")) for zone in [*sorted(places), "UTC"]]


class OrganisersForm(forms.Form):
    def __init__(self, data: Any, by: Player, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.by = by

    def clean_name(self) -> str:
        """A name that it has already keeps working until staff act."""
        name: str = self.cleaned_data["name"]
        if name != self.initial.get("name"):
            screen(name, self.by)
        return name


class EditForm(OrganisersForm):
    """It carries the values that it showed, so that saving writes only what this person changed."""

    shown = forms.CharField(widget=forms.HiddenInput, required=False)

    def remember(self, stored: dict[str, Any]) -> None:
        self.stored = _as_json(stored)
        self.initial["shown"] = json.dumps(self.stored)

    def changes(self, sent: dict[str, Any]) -> dict[str, Any]:
        """The values that were changed. A conflict with someone else's change is refused the first time."""
        shown, now = self._shown(), _as_json(sent)
        changed = [name for name in sent if now[name] != shown[name]]
        if both := [name for name in changed if self.stored[name] not in (shown[name], now[name])]:
            seen = shown | {name: self.stored[name] for name in both}
            self.data = dict(self.data.items()) | {"shown": json.dumps(seen)}
            what = ", ".join(f"“{LABELS.get(name) or self[name].label}”" for name in both)
            raise Refused(
                f"Not saved: someone else changed {what} after you opened this. "
                "Go back to see their change, or save again to replace it."
            )
        return {name: sent[name] for name in changed}

    def _shown(self) -> dict[str, Any]:
        try:
            return self.stored | dict(json.loads(self.data.get("shown") or "{}"))
        except (ValueError, TypeError, RecursionError) as error:
            raise Refused("This form came back damaged. Open it again.") from error


def _as_json(values: dict[str, Any]) -> dict[str, Any]:
    return dict(json.loads(json.dumps(values, default=str)))


class TableForm(EditForm, RulesForm):
    """The rules, the length and the timer."""

    timer = choice("timer", TIMERS, forms.RadioSelect)

    def __init__(self, data: Any, by: Player, start_from: Club | Event, *fields: str, **initial: Any) -> None:
        initial |= {name: as_text(getattr(start_from, name)) for name in ("timer", *fields)}
        super().__init__(data, by, rules=start_from.rules, saved=saved_rulesets(by), initial=initial)

    def values(self, *fields: str) -> dict[str, Any]:
        return {"options": self.rules.options()} | {
            name: self.cleaned_data[name] for name in ("timer", *fields)
        }


class StartForm(forms.Form):
    """A day and a time on a club's clocks, and whether it comes round every week."""

    day = DayField()
    time = TimeField()
    weekly = _one_of("Repeat", {False: "Once", True: "Every week"})

    def read_start(self, club: Club, *, check: bool = True) -> datetime | None:
        """In the club's zone, so it keeps the time that was typed even if the clocks skip it that day."""
        day, time = self.cleaned_data.get("day"), self.cleaned_data.get("time")
        if day is None or time is None:
            return None
        moment = datetime.combine(day, time.replace(second=0), club.zone)
        try:
            if check:
                schedule.check_start(moment)
        except Refused as error:
            self.add_error("day", str(error))
        return moment


class KindForm(forms.Form):
    """Whether a night is online or in a hall, where, and a note about it."""

    KIND = ("in_hall", "place", "note")

    in_hall = _one_of("Played", {False: "Online", True: "In a hall"})
    place = Words(PLACE_LENGTH, label="Place (optional)", required=False)
    note = Lines(NOTE_LENGTH, label="Note (optional)", required=False)


def _start_fields(club: Club, moment: datetime) -> dict[str, str]:
    local = moment.astimezone(club.zone)
    return {"day": local.date().isoformat(), "time": f"{local:%H:%M}"}


def _stored(row: Club | Event, *fields: str) -> dict[str, Any]:
    return {"options": row.rules.options()} | {name: getattr(row, name) for name in fields}


class ClubForm(TableForm):
    SETTINGS = ("name", "about", "open", "time_zone")

    name = Words(label="Club name")
    about = Words(ABOUT_LENGTH, label="A line about it (optional)", required=False)
    open = _one_of("Who can join", {False: "Private", True: "Open"})
    time_zone = forms.ChoiceField(required=False, choices=zone_choices)

    def __init__(self, data: Any, by: Player, club: Club, **initial: Any) -> None:
        super().__init__(data, by, club, *self.SETTINGS, **initial)
        self.club = club
        self.remember(_stored(club, "timer", *self.SETTINGS))

    def settings(self) -> dict[str, Any]:
        """Of a club that exists, only those that were changed."""
        values = self.values(*self.SETTINGS)
        return self.changes(values) if self.club.pk else values


class FoundingForm(ClubForm, StartForm, KindForm):
    """A club and its first weekly night. Once it is valid, `starts_at` is set if they want the night."""

    starts_at: datetime | None = None

    weekly = _one_of("A weekly night", {True: "Every week", False: "Not yet"})

    def __init__(self, data: Any, by: Player) -> None:
        club = Club(options=DURBAN.options())
        start = _start_fields(club, cup.next_friday_evening(club))
        super().__init__(data, by, club, weekly="true", in_hall="false", place="", note="", **start)
        self.fields["day"].required = self.fields["time"].required = self["weekly"].value() == "true"
        self.fields["time"].label = "Time, club’s zone"

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("weekly"):
            self.starts_at = self.read_start(Club(time_zone=self.cleaned_data.get("time_zone", "")))
        return super().clean()


class EventForm(TableForm, StartForm, KindForm):
    """`event` gives the starting values. Unless it is saved or of a series, the form makes a new one."""

    PLAN = ("name", "seats", "cap", "bots", *KindForm.KIND)

    starts_at: datetime

    name = Words(label="Event name")
    number_of_games = _one_of("Games", {number: str(number) for number in GAMES})
    seats = _one_of("Most seats a table", {number: str(number) for number in SEATS})
    cap = NumberField(
        label="Time cap a game, in minutes", min_value=CAP_MINUTES[0], max_value=CAP_MINUTES[-1]
    )
    bots = _one_of("Fill with bots", {False: "No", True: "Yes"})
    every_night = _one_of("Change", {False: "This night", True: "All nights"})

    def __init__(self, data: Any, by: Player, event: Event) -> None:
        start = _start_fields(event.club, event.starts_at) | {"number_of_games": str(event.games)}
        super().__init__(data, by, event, *self.PLAN, weekly="false", every_night="false", **start)
        self.event, self.editing = event, bool(event.pk or event.series_id)
        when = _start_fields(event.club, event.starts_at)
        self.remember(_stored(event, "timer", "games", *self.PLAN) | {"start": "{day} {time}".format(**when)})
        self.fields["time"].label = f"Time in {event.club.zone.key.rpartition('/')[2].replace('_', ' ')}"

    def clean(self) -> dict[str, Any]:
        # An edit may leave the start alone, so `schedule.edit` checks that one.
        if moment := self.read_start(self.event.club, check=not self.editing):
            self.starts_at = moment
        return super().clean()

    def warning(self) -> str:
        """About the values that were sent, as far as they can be read."""
        self.is_valid()
        if hasattr(self, "rules") and self.cleaned_data.keys() >= {"timer", "seats", "cap", "in_hall"}:
            return length_warning(Event(**self.values("seats", "cap", "in_hall")))
        return ""

    def listed_names(self) -> list[str]:
        listed = self.event.club.members.filter(listed=True, left_at=None).select_related("player")
        return sorted((member.player.name for member in listed), key=str.casefold)

    def save(self) -> Event:
        event, chosen = self.event, self.cleaned_data
        plan = self.values(*self.PLAN) | {"games": chosen["number_of_games"]}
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
    if event.in_hall or not likely_to_outlast(event.rules, event.seats, event.timer, event.cap):
        return ""
    return "A match of this length is likely to outlast the time cap, when a bot finishes it for everyone."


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


class VoidForm(OrganisersForm):
    reason = Words(ABOUT_LENGTH, label="Why", error_messages={"required": "Say why: everyone will see it."})
