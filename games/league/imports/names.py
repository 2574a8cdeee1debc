"""Whom each name in a sheet means: a member, perhaps a member, or someone new."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError

from accounts.models import Player
from accounts.names import clean_full_name
from accounts.spelling import skeleton
from games.league.imports.reading.nights import Night, Seat
from games.league.imports.reading.season_tables import Line, SeasonTable
from games.league.membership import listing, members
from games.league.models import Club, Member

MOST_SUGGESTIONS = 3
# Each is a field of the preview's form. Any more are shown as new.
MOST_QUESTIONS = 200


@dataclass
class Name:
    key: str
    text: str  # as it is first spelt
    member: Member | None = None
    # The games that it is in. A season's table is one game, as nobody is in it twice.
    games: set[int] = field(default_factory=set)
    like: list["Name"] = field(default_factory=list, repr=False, compare=False)
    same_as: "Name | None" = None

    @property
    def meant(self) -> "Name":
        return self.same_as.meant if self.same_as else self

    @property
    def new(self) -> bool:
        return not (self.member or self.same_as)


class Names:
    """By `name_key`. One who has left or was removed gets their results, and stays out of the club."""

    def __init__(self, club: Club, read: Night | SeasonTable, by: Player | None) -> None:
        self.roll = roll(club)
        self.known = {
            key: Name(key, member.player.name, member)
            for key, member in listing.members_by_name(club).items()
        }
        self.read: dict[str, Name] = {}
        self.firsts: dict[str, Seat | Line] = {}
        mentions: Sequence[Seat | Line] = read.seats if isinstance(read, Night) else read.lines
        for one in mentions:
            if self.firsts.setdefault(one.key, one) is one:
                self.read[one.key] = self.known.get(one.key) or Name(one.key, one.name)
            if len(self.read) > members.MOST_MEMBERS:
                raise one.row.fault(
                    f"“{one.name}” is one name too many: the limit is {members.MOST_MEMBERS:,}."
                )
        for name in self.new():
            try:
                name.text = clean_full_name(name.text, by)
            except ValidationError as error:
                cause = f"“{name.text}” can’t be listed. {error.messages[0]}"
                raise self.firsts[name.key].row.fault(cause) from error
        if isinstance(read, Night):
            for table in read.tables:
                for seat in table.seats:
                    self.read[seat.key].games.add(table.game)
        else:
            for name in self.read.values():
                name.games.add(1)

    def new(self) -> list[Name]:
        return [name for name in self.read.values() if name.new]

    def near_misses(self) -> list[Name]:
        """The new names that are like a member's, or like a new one further up. Sets their `like`."""
        index = defaultdict[str, list[Name]](list)

        def remember(name: Name) -> None:
            for form in _forms(name.text, "whole", "part"):
                index[form].append(name)

        for name in self.known.values():
            remember(name)
        asked: list[Name] = []
        for name in self.new():
            alike = {
                other.key: other for form in _forms(name.text, "part", "whole") for other in index[form][:20]
            }
            name.like = [other for other in alike.values() if name.games.isdisjoint(other.games)]
            del name.like[MOST_SUGGESTIONS:]
            remember(name)
            if name.like:
                asked.append(name)
            if len(asked) == MOST_QUESTIONS:
                break
        return asked

    def confirm(self, answers: Mapping[str, str]) -> None:
        """Each answer is the key of a name that a near miss is `like`."""
        for key, answer in answers.items():
            name = self.read[key]
            meant = next(other for other in name.like if other.key == answer).meant
            if not name.games.isdisjoint(meant.games):
                raise self.firsts[key].row.fault(
                    f"“{name.text}” can’t be {meant.text}, who is there already."
                )
            name.same_as = meant
            meant.games |= name.games


def roll(club: Club) -> set[tuple[object, ...]]:
    """Who its members are and what they are called. While this stays the same, so do `Names`."""
    return set(club.members.values_list("player", "player__username", "player__nickname"))


def _forms(name: str, as_whole: str, as_part: str) -> Iterator[str]:
    """Two names that share one of these are near misses. An index of them saves comparing every pair.

    A search swaps the two prefixes, so "Sam" finds "Sam Dube" and the reverse, but "Sam Pillay" does not.
    """
    # Player 1 is not a misspelling of Player 2.
    digits = "".join(re.findall(r"\d", name))
    words = [word for word in map(skeleton, re.split(r"[\s._\d-]+", name)) if word]
    letters = "".join(words)
    yield f"{digits} {letters}"
    yield f"{digits} {''.join(sorted(words))}"
    if len(letters) > 3:
        # With one letter gone from either or both, a slip of one letter or a swap of two is the same.
        yield from (f"{digits} {letters[:index]}{letters[index + 1 :]}" for index in range(len(letters)))
    yield f"{as_whole} {digits} {letters}"
    if len(words) > 1:
        first, last = words[0], words[-1]
        for short in (first, last, first + last[0], first[0] + last):
            yield f"{as_part} {digits} {short}"
