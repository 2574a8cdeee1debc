"""Where a room came from, and what that allows. Code asks a source's policy, never its name."""

from dataclasses import dataclass

from django.db import models


@dataclass(frozen=True)
class Policy:
    name: str
    # What the table is called, if not by its rules.
    title: str = ""
    # People who were not dealt in may take a seat.
    joinable: bool = True
    # Another match may follow in the room, on the same settings or new ones.
    rematch: bool = True
    # A person alone with bots may ask for a hint.
    hints: bool = True
    # Its matches count for statistics, and for all else that reads `counting()`.
    counts: bool = True
    # The coach reviews its matches automatically, even a guest's.
    reviewed: bool = False
    # Its wins count on the leaderboards.
    boards: bool = True
    # At a player's limit on rooms, one with only bots may be closed to make room for a new one.
    makes_way: bool = True
    # What others are told while a match's `embargo_until` has not passed.
    embargo_note: str = ""
    # Templates, each given the `room`: a strip on the table's page, what follows a result in place of the
    # rematch, and the question asked before leaving a match.
    banner_template: str = ""
    after_template: str = ""
    leaving_template: str = ""
    # A template for a line under the heading of the match's page. It is given the `match`.
    match_template: str = ""


POLICIES: dict[str, Policy] = {}


def register(policy: Policy) -> Policy:
    """A feature calls this as its app loads."""
    POLICIES[policy.name] = policy
    return policy


FRIENDS = register(Policy("friends"))
SOLO = register(Policy("solo"))
QUICK = register(Policy("quick"))


def policy_of(source: str) -> Policy:
    """The feature that dealt a stored match may have been removed since."""
    return POLICIES.get(source) or Policy(source, joinable=False, rematch=False, hints=False)


class Sourced(models.Model):
    source = models.CharField(max_length=10, default=FRIENDS.name, editable=False)

    class Meta:
        abstract = True

    @property
    def policy(self) -> Policy:
        return policy_of(self.source)
