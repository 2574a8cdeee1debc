"""The league's parts of other pages: the home page, a profile and a table."""

from datetime import datetime
from functools import cache
from typing import Any

from django import template
from django.template import TemplateDoesNotExist
from django.templatetags.static import static
from django.utils import dateformat, timezone
from django.utils.html import format_html, format_html_join

from accounts.models import Player
from common import assets
from games.league import finding
from games.league.at_table import EventAtTables
from games.league.formats import Format
from games.league.formats.names import game_in_a_sentence, game_name
from games.league.models import Club, Event, EventTable, SeasonLine, Trophy
from games.league.points.standings import EventLine
from games.league.views.people import NamedLine
from games.models import Entry, Room

register = template.Library()

TROPHIES_SHOWN = 12
TABLE_FILES = ("table/", "rooms/room.", "league/table.", "img/cards.", "img/back.")
MEDALS = "🥇🥈🥉"


@register.simple_tag(takes_context=True)
def format_part(context: template.Context, event: Event, name: str) -> str:
    """The template of this name that the event's format has, or else the usual one, or else nothing."""
    assert context.template
    folders = (event.format, "live")
    try:
        part = context.template.engine.select_template([f"league/{folder}/{name}.html" for folder in folders])
    except TemplateDoesNotExist:
        return ""
    with context.push():
        return part.render(context)


@register.filter
def countdown(moment: datetime) -> str:
    """static/league/countdown.js keeps it running, whatever the reader's own clock says."""
    left = max(0, (moment - timezone.now()).total_seconds())
    return format_html('<span class="countdown" role="timer" data-left="{}"></span>', f"{left:.2f}")


@register.filter
def invitation_line(event: Event | None, club: Club) -> str:
    """For a chat app's preview, which has no reader whose zone it could use."""
    if event is None:
        return f"{club.about or 'A Crazy 8 club.'} Play in your browser: no app, no sign-up."
    if event.over:
        winners = ", ".join(trophy.player.name for trophy in event.trophies.select_related("player"))
        return f"Won by {winners}. See the standings." if winners else f"An event of {club.name}."
    if not event.takes_entries:
        return f"{event.name} is on now. Follow the standings."
    start = dateformat.format(event.starts_at.astimezone(club.zone), "l j F, H:i T")
    way_in = event.who_may_enter if event.limited else "Type a name and you are in: no app, no sign-up."
    return f"{event.name}: a Crazy 8 {event.played_as.name.lower()} on {start}. {way_in}"


@register.filter
def podium_words(event: Event, podium: list[tuple[int, list[NamedLine]]]) -> str:
    steps = (
        f"{MEDALS[rank - 1]} {row.player.name}, {row.line.totals.points}"
        for rank, rows in podium
        for row in rows
    )
    return "\n".join([f"{event.name}, {event.club.name}", *steps, ""])


register.filter(game_name)
register.filter(game_in_a_sentence)


@register.filter
def next_game_name(event: Event) -> str:
    return game_name(event, event.played_as.next_game)


@register.filter
def result_of(played_as: Format, line: EventLine) -> int | str:
    return played_as.result(line)


@register.filter
def held_at(event: Event) -> datetime:
    """Its start, or its end if it was started so early that it was over by then."""
    return min(event.starts_at, event.since) if event.state == Event.State.FINISHED else event.starts_at


@register.simple_tag
def night_links(line: SeasonLine, links: dict[int, tuple[str, str]]) -> str:
    """A page has thousands of these in a long season, which is too many for a template's loop."""
    struck = '<s>{}</s><span class="visually-hidden"> does not count</span>'
    return format_html_join(
        "",
        '<a class="night{}" href="{}" title="{}: rank {}">{}</a>',
        (
            (" won" * won, *links[event_id], rank, points if counts else format_html(struck, points))
            for event_id, rank, points, won, counts in line.nights
        ),
    )


@register.simple_tag
@cache
def table_files() -> str:
    """The addresses of what a table's page needs beyond any other page."""
    return " ".join(static(name) for name in assets.sources() if name.startswith(TABLE_FILES))


@register.simple_tag
def next_event(user: object) -> Event | None:
    return finding.next_for(user if isinstance(user, Player) else None)


@register.inclusion_tag("league/parts/profile_trophies.html")
def trophies_of(player: Player) -> dict[str, Any]:
    won = Trophy.objects.filter(player=player, club__open=True).select_related("club", "event", "season")
    return {"trophies": won[:TROPHIES_SHOWN], "count": won.count()}


@register.simple_tag
def event_of(room: Room) -> Event:
    return Event.objects.get(tables__match=room.match_id)


@register.simple_tag
def event_table(room: Room, user: object) -> dict[str, Any]:
    """Only those who may see the club get its event's name and address."""
    table = EventTable.objects.select_related("event__club").get(match=room.match_id)
    event, player = table.event, user if isinstance(user, Player) else None
    capped = table.counted and Entry.objects.filter(match=table.match_id, actor=Entry.Actor.CAP).exists()
    if not event.club.shown_to(player):
        return EventAtTables(event).for_anyone(table) | {"capped": capped}
    seat = (
        table.seats.filter(entrant__player=player).select_related("participant").first() if player else None
    )
    organises = not table.counted and event.club.run_by(player)
    return EventAtTables(event).for_insider(table, player, seat, organises=organises) | {"capped": capped}
