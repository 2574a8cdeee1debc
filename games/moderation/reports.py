"""Making a report, and what staff can do about one."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.limits import Limit
from accounts.models import Player
from games.league.locking import changing
from games.league.membership.members import archive
from games.league.models import Club
from games.league.models.club import new_invitation
from games.models.time_control import DAY
from games.moderation.models import Report
from games.players import bans
from games.players.renaming import rename_by_staff

Subject = Player | Club

BY_A_PLAYER = Limit("reports", 10, DAY, "You have made 10 reports today, which is the most. Try tomorrow.")
FROM_AN_ADDRESS = Limit("reports-from", 100, DAY, "Too many reports have come from your network today.")
KEPT = timedelta(days=180)


def open_reports() -> QuerySet[Report]:
    return Report.objects.filter(closed_at=None)


def make(reporter: Player, subject: Subject, reason: str, details: str, page: str) -> Report:
    """Reporting the same subject again, before staff have looked, replaces what was said."""
    BY_A_PLAYER.spend(reporter.pk)
    said = {"reason": reason, "details": details, "page": page}
    report, _ = Report.objects.update_or_create(
        reporter=reporter,
        closed_at=None,
        defaults=said,
        create_defaults={**said, "name_then": subject.name},
        **_about(subject),
    )
    return report


@transaction.atomic
def rename(subject: Subject, name: str, about: str = "") -> None:
    """Set a name that is already validated, and close the reports about the old one."""
    settled = open_reports().filter(reason__in=[Report.Reason.NAME, Report.Reason.POSING], **_about(subject))
    if isinstance(subject, Club):
        with changing(subject):
            subject.name, subject.about = name, about
            subject.save(update_fields=["name", "about"])
    else:
        rename_by_staff(subject, name, settled.values_list("name_then", flat=True))
    close(settled, Report.Outcome.RENAMED)


@transaction.atomic
def ban(subject: Subject) -> None:
    """A club is banned by closing it to strangers and archiving it. Its members keep their results."""
    if isinstance(subject, Club):
        with changing(subject):
            # The old invitation and the read-only link would still show strangers the club's words.
            subject.open, subject.invitation, subject.tables_secret = False, new_invitation(), None
            subject.save(update_fields=["open", "invitation", "tables_secret"])
            archive(subject)
    else:
        bans.ban(subject)
    close(Report.objects.filter(**_about(subject)), Report.Outcome.BANNED)


def close(reports: QuerySet[Report], outcome: Report.Outcome) -> None:
    reports.filter(closed_at=None).update(outcome=outcome, closed_at=timezone.now())


def forget_old_reports() -> None:
    Report.objects.filter(closed_at__lt=timezone.now() - KEPT).delete()


def _about(subject: Subject) -> dict[str, Subject]:
    return {"club" if isinstance(subject, Club) else "player": subject}
