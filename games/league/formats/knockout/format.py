from collections.abc import Sequence
from functools import cached_property

from django.db.models import Q

from games.league.formats.base import Format, Seating
from games.league.formats.knockout import bracket, effects, entry, games, rules
from games.league.formats.knockout.games import Game, Heat
from games.league.formats.knockout.rules import Fate
from games.league.models import Entrant, Event, EventSeat, EventTable
from games.league.points import scoring
from games.league.points.standings import EventLine
from games.live.messaging import notes

# What a calendar allows for, until more have entered.
USUAL_FIELD = 8


class Knockout(Format):
    key = "knockout"
    name = "Knockout"
    about = "The better half of each table goes through, until one table is left."
    asks = frozenset({"seats", "open_to", "top"})
    fixes = {"bots": False}
    by_points = False
    free_seating = False
    why_not_paper = (
        "A knockout’s tables depend on the results before them, so it can’t be printed in advance "
        "or typed in afterwards. Run it in a hall, from one phone."
    )

    @cached_property
    def bracket(self) -> bracket.Bracket:
        """For a page: it is read once, and does not follow changes."""
        return bracket.read(self.event)

    # Who may enter

    @property
    def why_closed(self) -> str:
        event = self.event
        # In a hall nothing goes by the clock, so it starts when its first game is seated.
        started = event.seated or (event.running and not event.in_hall)
        return "This knockout has started, so entries are closed." if started else ""

    def qualified(self, *, by_organiser: bool = False) -> set[int] | None:
        event = self.event
        if self.why_closed:
            return set()
        if event.open_to == Event.OpenTo.TOP:
            return set(entry.qualifiers(entry.season_of(event), event.top))
        if event.open_to == Event.OpenTo.PICKED and not by_organiser:
            return set(event.entrants.values_list("player", flat=True)) if event.pk else set()
        return None

    # Who is seated

    @property
    def next_game(self) -> int:
        return self.event.seated + (not self._to_replay())

    def due_to_play(self, game: int) -> Q:
        if game == self.event.seated and (heats := self._to_replay()):
            return Q(
                pk__in=[line.entrant.pk for heat in heats if not self._idle(heat) for line in heat.ahead]
            )
        return Q(pk__in=[entrant.pk for entrant in self._field(game)])

    def enough(self, here: int, *, time_is_up: bool) -> bool:
        """Whoever is missing will be out, so it waits for them as long as it can."""
        event, game = self.event, self.next_game
        could_come = event.entrants.filter(self.due_to_play(game), withdrawn=False).count()
        if not event.seated and could_come < self.fewest:
            return False
        if not here:
            # The other tables' winners go on without those who never came to their replay.
            return time_is_up and game == event.seated and not self._game(game).final
        return (
            time_is_up or here == could_come or (here >= self.fewest and event.state == Event.State.WAITING)
        )

    def arrange(self, entrants: Sequence[Entrant], game: int) -> Seating:
        here = {entrant.pk for entrant in entrants}
        if game == self.event.seated and (heats := self._to_replay()):
            came = {
                heat.number: [one.entrant.pk for one in heat.ahead if one.entrant.pk in here]
                for heat in heats
            }
            again = {number: table for number, table in came.items() if len(table) > 1}
            alone = [table[0] for table in came.values() if len(table) == 1]
            return Seating(list(again.values()), unseated=alone, replays=list(again))
        seeds = [entrant.pk for entrant in self._field(game) if entrant.pk in here]
        return (
            Seating(rules.snake(seeds, self.event.seats)) if len(seeds) > 1 else Seating([], unseated=seeds)
        )

    def note_seating(self, seating: Seating) -> None:
        event, game = self.event, self.event.seated
        if event.tables.filter(game=game).count() > len(seating.tables):
            heats = self._game(game).tables
            again = (one for one in heats if one.state == games.State.AGAIN or one.number in seating.replays)
            due = [line.entrant for heat in again for line in heat.lines]
            # They were ready for the replay, and not yet for the game after it.
            event.entrants.update(ready_for=0)
        else:
            due = self._field(game)
            if game == 1:
                self._close_entries(due)
            # The game may have been seated before, and taken back.
            event.entrants.filter(reached__gte=game).update(reached=game - 1, absent=False)
        came = [*seating.unseated, *(entrant for table in seating.tables for entrant in table)]
        lines = event.entrants.filter(pk__in=[entrant.pk for entrant in due])
        lines.update(reached=game, absent=False)
        lines.exclude(pk__in=came).update(absent=True)

    def _close_entries(self, field: list[Entrant]) -> None:
        event = self.event
        event.entrants.update(seed=None)
        Entrant.objects.bulk_update(field, ["seed"])
        overtaken = event.entrants.filter(seed=None, withdrawn=False)
        if players := list(overtaken.values_list("player", flat=True)):
            notes.leave(
                players, f"{event.name} started without you. {event.who_may_enter}", event.get_absolute_url()
            )
            overtaken.update(withdrawn=True)

    def _field(self, game: int) -> list[Entrant]:
        """Those who have earned a seat in this game, or still may, in the order of their seeds."""
        if game == 1:
            return entry.seeds(self.event)
        if not 1 < game <= self.event.seated + 1:
            return []
        return [line.entrant for line in self._game(game - 1).ahead]

    def _game(self, number: int) -> Game:
        return games.read(self.event, range(number, number + 1))[0]

    def _to_replay(self) -> list[Heat]:
        return self._game(self.event.seated).to_replay if self.event.seated else []

    def _idle(self, heat: Heat) -> bool:
        """Its players count as absent: time after time, none of them moved."""
        since = self.event.reopened_at
        matches = [table.match for table in (*heat.voids, heat.table) if table.match and table.match.aborted]
        lately = [match for match in matches if not since or (match.ended_at and match.ended_at > since)]
        return len(lately) >= rules.MOST_ABORTED and not self.event.in_hall

    # What a result is worth

    def effect(self, table: EventTable, *, void: bool) -> str:
        return effects.describe(self.event, table, void=void)

    # When it ends

    @property
    def likely_games(self) -> int:
        event = self.event
        entered = event.entrants.filter(withdrawn=False).count() if event.pk else 0
        expected = event.top if event.open_to == Event.OpenTo.TOP else USUAL_FIELD
        return max(1, event.seated, len(rules.games_ahead(max(entered, expected), event.seats)))

    @property
    def games_to_come(self) -> bool:
        event = self.event
        # An event that is not over has a reason only if it was stopped.
        if event.end_reason:
            return False
        if not event.seated or event.tables.filter(game=event.seated, replays=None).count() > 1:
            return True
        return bool(self._to_replay())

    @property
    def play_on(self) -> str:
        if self.event.state != Event.State.FINISHED or not self.event.seated:
            return ""
        last = self._game(self.event.seated)
        if last.champion or not last.ahead:
            return ""
        return "Play the final again" if last.final else "Play on"

    # What its games are called

    def short_game_name(self, game: int) -> str:
        if game <= self.event.seated:
            seats = EventSeat.objects.filter(table__event=self.event, table__game=game, table__replays=None)
            return rules.game_name(game, seats.count(), self.event.seats)
        if self.event.seated:
            heats = self._game(self.event.seated).tables
            players = sum(min(heat.going, len(heat.ahead)) for heat in heats)
        else:
            players = len(self._field(1))
        return rules.game_name(game, players, self.event.seats) if players > 1 else f"Game {game}"

    def table_name(self, table: EventTable) -> str:
        name = self.short_game_name(table.game)
        return "The final" if (name, table.number) == (rules.FINAL, 1) else f"{name}, table {table.number}"

    # How it ranks

    def standings(self) -> list[EventLine]:
        latest = {
            line.entrant.pk: (line.entrant, rules.merit(game.number, line.fate, line.place))
            for game in games.read(self.event, range(1, self.event.seated + 1))
            for line in game.lines
        }
        by_seed = sorted(latest.values(), key=lambda one: (one[0].seed or 0, one[0].pk))
        ranked = scoring.ranked((one for one in by_seed if not one[0].unranked), lambda one: one[1])
        lines = [EventLine(rank, entrant.player_id, entrant.totals) for rank, (entrant, _) in ranked]
        return lines + [EventLine(None, one.player_id, one.totals) for one, _ in by_seed if one.unranked]

    def result(self, line: EventLine) -> str:
        return self._reached.get(line.player_id, "")

    @cached_property
    def _reached(self) -> dict[int, str]:
        words = {Fate.CHAMPION: "Winner", Fate.PLAYING: "Still in", Fate.THROUGH: "Still in"}
        return {
            line.entrant.player_id: words.get(line.fate, game.name)
            for game in self.bracket.games
            for line in game.lines
        }

    def winners(self) -> set[int]:
        lines = self._game(self.event.seated).lines if self.event.seated else []
        return {line.entrant.player_id for line in lines if line.fate == Fate.CHAMPION}
