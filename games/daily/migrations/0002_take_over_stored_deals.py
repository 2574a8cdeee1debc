from datetime import datetime, time, timedelta

from django.db import migrations
from django.utils import timezone


def take_over(apps, schema_editor):
    Deal, Attempt = apps.get_model("daily", "DailyDeal"), apps.get_model("daily", "Attempt")
    Match, Room = apps.get_model("games", "Match"), apps.get_model("games", "Room")
    for old in apps.get_model("games", "DailyDeal").objects.all():
        deal = Deal.objects.create(day=old.day, seed=old.seed, par=old.par)
        matches = Match.objects.filter(daily=old.day)
        midnight = datetime.combine(old.day + timedelta(days=1), time(), timezone.get_default_timezone())
        matches.update(source="daily", embargo_until=midnight)
        # A room that went on to a rematch is an ordinary one by now.
        Room.objects.filter(match__in=matches).update(source="daily")
        Attempt.objects.bulk_create(Attempt(match_id=pk, deal=deal) for pk in matches.values_list("pk", flat=True))


class Migration(migrations.Migration):
    dependencies = [("daily", "0001_initial"), ("games", "0003_ended_matches_are_not_due")]
    run_before = [("games", "0004_drop_moved_columns")]

    operations = [migrations.RunPython(take_over)]
