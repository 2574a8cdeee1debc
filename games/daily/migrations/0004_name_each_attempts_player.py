from django.db import migrations
from django.db.models import OuterRef, Subquery


def name_players(apps, schema_editor):
    seats = apps.get_model("games", "Participant").objects.filter(match=OuterRef("match"), player__isnull=False)
    apps.get_model("daily", "Attempt").objects.update(player=Subquery(seats.values("player")[:1]))


class Migration(migrations.Migration):
    dependencies = [("daily", "0003_playouts_and_practice")]

    operations = [migrations.RunPython(name_players, migrations.RunPython.noop)]
