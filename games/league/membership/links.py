"""Personal links. Only a digest of a link's token is stored, so reading the database gives nobody a link."""

from collections.abc import Callable
from hashlib import sha256

from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import Player
from games.league.locking import changing, organising
from games.league.membership import handover, members
from games.league.models import Club, Handover, Member, PersonalLink
from games.league.models.handover import LINK_LIFE
from games.live.messaging import notes
from games.refusals import Refused

TOKEN_LENGTH = 32
DEAD = "This link has been used or replaced, or is more than 7 days old. Ask an organiser for a new one."


def why_none(member: Member) -> str:
    """Why this member can have no link, or ""."""
    name = member.player.name
    if not member.player.is_guest:
        return f"{name} has signed up, and can log in on any phone."
    if member.removed or not member.player.is_active:
        return f"{name} was removed from the club."
    return handover.why_seated(member)


def make(member: Member, by: Player, nonce: str, replacing: str = "") -> str:
    """The token of a new link. `replacing` is the `version` that the organiser's page showed.

    The token follows from the form's random `nonce`, so reloading the page shows the same link again,
    and does not replace one that has just been sent.
    """
    with organising(member.club, by, member):
        if reason := why_none(member):
            raise Refused(reason)
        seed = f"{member.pk} {member.status} {nonce}"
        token = salted_hmac("league.personal-link", seed, algorithm="sha256").hexdigest()[:TOKEN_LENGTH]
        if find(token) is None:
            if version(member) != replacing:
                raise Refused(
                    "Another link was made after you opened this page. Make one again to replace it."
                )
            PersonalLink.objects.filter(member=member).delete()
            PersonalLink.objects.create(member=member, digest=_digest(token), made_by=by)
        return token


def cancel(member: Member, by: Player) -> None:
    with organising(member.club, by, member):
        PersonalLink.objects.filter(member=member).delete()


def of(member: Member) -> PersonalLink | None:
    return _if_alive(PersonalLink.objects.filter(member=member).first())


def version(member: Member) -> str:
    link = of(member)
    return str(link.made_at.timestamp()) if link else ""


def find(token: str) -> PersonalLink | None:
    return _if_alive(PersonalLink.objects.filter(digest=_digest(token)).first())


def used_by(token: str, player: Player | None) -> Club | None:
    """The club, if it was this player who used the link."""
    record = Handover.objects.filter(link_digest=_digest(token), new=player).first() if player else None
    return record.club if record else None


def why_not_take(link: PersonalLink, player: Player | None) -> str:
    """What stops this visitor from using a link that is alive, or "". The link stays good."""
    member, club = link.member, link.member.club
    if player == member.player:
        return "This membership is yours already. The link is for opening on another phone."
    if club.run_by(player):
        return (
            f"You organise this club, and this link is for {member.player.name}. Send it on: it still works."
        )
    if player and club.members.filter(player=player, removed=True).exists():
        return members.why_not_join(club, player)
    if member.left_at and not club.member(player) and (reason := members.why_not_join(club, player)):
        return reason
    return handover.why_seated(member)


def take(token: str, visitor: Player | None, newcomer: Callable[[], Player]) -> Club:
    """`newcomer` makes a guest for a visitor who has no player. Of two who race, the loser gets none."""
    if (link := find(token)) is None:
        raise Refused(DEAD)
    club = link.member.club
    with changing(club):
        if (link := find(token)) is None:
            raise Refused(DEAD)
        if reason := why_not_take(link, visitor):
            raise Refused(reason)
        old, taker = link.member, visitor or newcomer()
        old.club = club
        if taker.is_guest and not taker.nickname:
            taker.nickname, taker.avatar = old.player.nickname, old.player.avatar
            taker.save(update_fields=["nickname", "avatar"])
        handover.transfer(old, taker, link.digest)
        if not old.listed:
            text = (
                f"Your membership of {club.name} and its results were taken over with a personal link. "
                "If that wasn’t you, an organiser can undo it."
            )
            notes.leave([old.player_id], text)
    return club


def drop_expired() -> None:
    PersonalLink.objects.filter(made_at__lt=timezone.now() - LINK_LIFE).delete()


def _if_alive(link: PersonalLink | None) -> PersonalLink | None:
    if link is None or link.expires_at <= timezone.now():
        return None
    member, maker = link.member, link.made_by
    allowed = maker.is_active and member.club.run_by(maker) and not member.club.archived_at
    return (
        link
        if allowed and member.player.is_guest and member.player.is_active and not member.removed
        else None
    )


def _digest(token: str) -> str:
    return sha256(token.lower().encode()).hexdigest()
