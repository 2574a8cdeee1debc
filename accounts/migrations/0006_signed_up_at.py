from django.db import migrations, models


def start_from_date_joined(apps, schema_editor):
    players = apps.get_model("accounts", "Player").objects
    players.filter(is_guest=False).update(signed_up_at=models.F("date_joined"))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0005_forced_moves")]

    operations = [
        migrations.AddField(
            model_name="player",
            name="signed_up_at",
            field=models.DateTimeField(blank=True, db_index=True, editable=False, null=True),
        ),
        migrations.RunPython(start_from_date_joined, migrations.RunPython.noop),
    ]
