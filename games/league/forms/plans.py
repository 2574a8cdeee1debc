"""The parts that a club's form and an event's share."""

from datetime import datetime
from typing import Any

from django import forms

from accounts.models import Player
from games.league.events import schedule
from games.league.forms.editing import EditForm
from games.league.forms.fields import Lines, Words, one_of
from games.league.models import Club, Event
from games.league.models.event import NOTE_LENGTH, PLACE_LENGTH
from games.league.typed import DayField, TimeField
from games.refusals import Refused
from games.rooms.choosing.fields import as_text, choice
from games.rooms.choosing.house_rules import saved_rulesets
from games.rooms.choosing.rules_form import RulesForm

TIMERS = (7, 15, 30, 60)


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
    weekly = one_of("Repeat", {False: "Once", True: "Every week"})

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

    in_hall = one_of("Played", {False: "Online", True: "In a hall"})
    place = Words(PLACE_LENGTH, label="Place (optional)", required=False)
    note = Lines(NOTE_LENGTH, label="Note (optional)", required=False)


def start_fields(club: Club, moment: datetime) -> dict[str, str]:
    local = moment.astimezone(club.zone)
    return {"day": local.date().isoformat(), "time": f"{local:%H:%M}"}


def stored_plan(row: Club | Event, *fields: str) -> dict[str, Any]:
    return {"options": row.rules.options()} | {name: getattr(row, name) for name in fields}
