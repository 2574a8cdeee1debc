"""A seat now keeps its own place and score, since a result may be typed or corrected."""

from django.db import migrations
from django.db.models import OuterRef, Subquery


def copy_results(apps, schema_editor):
    sat = apps.get_model("games", "Participant").objects.filter(pk=OuterRef("participant"))
    apps.get_model("league", "EventSeat").objects.filter(table__counted=True).update(
        place=Subquery(sat.values("place")), score=Subquery(sat.values("score"))
    )


class Migration(migrations.Migration):
    dependencies = [("league", "0007_real_cards")]

    operations = [migrations.RunPython(copy_results, migrations.RunPython.noop)]
