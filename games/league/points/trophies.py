"""Giving trophies, and taking them back when a result changes. Call these with the club locked."""

from datetime import date

from accounts.models import Player
from games.league.models import Club, Event, FormerTrophy, Member, Season, Trophy


def award(contest: Event | Season, first: set[int], day: date, kind: str = "") -> None:
    """Those who have gone win no new trophy, but keep or get back one that they have held."""
    club_id = contest.club_id
    for trophy in contest.trophies.exclude(player__in=first):
        contest.former_trophies.get_or_create(club_id=club_id, player_id=trophy.player_id)
        trophy.delete()
    members = Member.objects.filter(club=club_id, player__in=first, left_at=None)
    former = contest.former_trophies.filter(player__in=first)
    for player_id in sorted(members.values_list("player", flat=True).union(former.values_list("player"))):
        contest.trophies.get_or_create(
            club_id=club_id, player_id=player_id, defaults={"day": day, "kind": kind}
        )
    former.delete()


def move(club: Club, old: Player, new: Player) -> None:
    """One that both hold is kept once."""
    for model in (Trophy, FormerTrophy):
        of_old, of_new = (model.objects.filter(club=club, player=player) for player in (old, new))
        for contest in ("event", "season"):
            of_old.filter(**{f"{contest}__in": of_new.values(contest)}).delete()
        of_old.update(player=new)
