"""Changing a whole series. A night keeps whatever an organiser gave it alone."""

from copy import copy
from datetime import datetime
from typing import Any, NamedTuple

from django.utils import timezone

from games.engine import BadRules, Rules
from games.engine.rules import LENGTH_OPTIONS
from games.league.events.weekly import usual_day
from games.league.models import Event, Series


class Edit(NamedTuple):
    night: Event
    starts_at: datetime
    plan: dict[str, Any]


def edit(series: Series, event: Event, starts_at: datetime, plan: dict[str, Any]) -> list[Edit]:
    """Change the series as `event` is about to be. Returns what that means for its other stored nights."""
    before = copy(series)
    was, now = (moment.astimezone(event.club.zone) for moment in (event.starts_at, starts_at))
    if now.date() != was.date():
        series.night += now.date() - usual_day(series, event.week)
    if now.time() != was.time():
        series.at = now.time()
    for name, value in plan.items():
        if name == "options":
            value = _with_changes(series.rules, event.rules, Rules.from_options(value)).options()
        setattr(series, name, value)
    revise(series)
    return [_following(night, before, series) for night in stored_nights(series) if night != event]


def revise(series: Series) -> None:
    series.revision, series.revised_at = series.revision + 1, timezone.now()
    series.save()


def stored_nights(series: Series) -> list[Event]:
    """Those to come. A cancelled one follows its series too, since it may be put back."""
    nights = series.club.events.filter(series=series)
    cancelled = nights.filter(state=Event.State.CANCELLED, starts_at__gt=timezone.now())
    return list(nights.filter(state=Event.State.SCHEDULED) | cancelled)


def _following(night: Event, before: Series, after: Series) -> Edit:
    club, old = night.club, before.plan()
    plan = {name: new for name, new in after.plan().items() if new != old[name] == getattr(night, name)}
    usual_time = night.starts_at == club.moment(night.day, before.at)
    day = usual_day(after, night.week) if night.day == usual_day(before, night.week) else night.day
    starts_at = club.moment(day, after.at if usual_time else night.starts_at.astimezone(club.zone).time())
    return Edit(night, starts_at if starts_at > timezone.now() else night.starts_at, plan)


def _with_changes(rules: Rules, before: Rules, after: Rules) -> Rules:
    """The rules, changed as `before` was to make `after`. If those changes do not fit them, `after`."""
    old, new = before.options(), after.options()
    changed = {name for name in new if new[name] != old[name]}
    if "preset" in changed:
        changed |= new.keys() - LENGTH_OPTIONS
    if not changed.isdisjoint(LENGTH_OPTIONS):
        changed.update(LENGTH_OPTIONS)
    try:
        return Rules(**rules.options() | {name: new[name] for name in changed})
    except BadRules:
        return after
