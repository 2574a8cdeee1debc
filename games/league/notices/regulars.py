"""Members who come every week."""

from typing import Any

from django.db.models import F
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import Player
from accounts.names import tell_apart
from accounts.spelling import name_key
from games.league.events import entries, updates, weekly
from games.league.locking import changing, check_active
from games.league.models import Entrant, Event, Member, Regular, Series
from games.league.signals import night_is_next
from games.live.messaging import topics
from games.players import hooks
from games.refusals import NotAllowed, Refused


def choose(series: Series, member: Member, by: Player, *, comes: bool) -> None:
    """Stopping leaves them entered for the next night, from which they can withdraw as usual."""
    club = series.club
    with changing(club, series, member):
        check_active(club)
        if member.player_id != by.pk and not (member.listed and club.run_by(by)):
            raise NotAllowed("Members choose this for themselves. An organiser can for one who is listed.")
        if member.left_at:
            raise Refused(f"{member.player.name} is no longer a member.")
        if comes:
            series.regulars.get_or_create(player=member.player)
            weekly.keep_going(series, timezone.now())
        else:
            series.regulars.filter(player=member.player).delete()
        topics.publish(club.topic)


@receiver(night_is_next)
def enter_regulars(event: Event, **_: object) -> None:
    """By the rules of `entries.enter`, but in bulk, and without counting anyone as seen.

    Whoever has withdrawn or been removed has an entry already, and so stays out.
    """
    waiting = Regular.objects.filter(series=event.series_id).exclude(
        player__in=event.entrants.values("player")
    )
    members = event.club.members.filter(left_at=None, player__in=waiting.values("player"))
    # If there is not room for all, those who were on the site most lately get in.
    in_order = members.select_related("player").order_by(F("player__seen_at").desc(nulls_last=True), "pk")
    players = [member.player for member in in_order]
    if (qualified := event.played_as.qualified()) is not None:
        players = [player for player in players if player.pk in qualified]
    if not players or entries.why_not_enter(event, players[0]):
        return
    entered = [entrant.player for entrant in event.entrants.filter(withdrawn=False).select_related("player")]
    names, namesakes, admitted = {name_key(player.name) for player in entered}, [], []
    for player in players[: entries.MOST_ENTRANTS - len(entered)]:
        if event.club.of_the_site and name_key(player.name) in names:
            if player.is_guest:
                continue
            namesakes.append(player)
        names.add(name_key(player.name))
        admitted.append(Entrant(event=event, player=player))
    Entrant.objects.bulk_create(admitted)
    for player in namesakes:
        tell_apart(player)
    updates.changed(event)


@receiver(post_save, sender=Member)
def member_saved(instance: Member, raw: bool, **_: object) -> None:
    if instance.left_at and not raw:
        Regular.objects.filter(series__club=instance.club_id, player=instance.player_id).delete()


@hooks.register
class RegularHooks(hooks.PlayerHooks):
    """They follow a membership: `hand_over` moves them in a merge, and a ban ends the membership."""

    models = (Regular,)

    def export(self, player: Player) -> dict[str, Any]:
        own = Regular.objects.filter(player=player)
        return {"comes_every_week": list(own.values(club=F("series__club__name"), event=F("series__name")))}

    def delete(self, player: Player) -> None:
        Regular.objects.filter(player=player).delete()
