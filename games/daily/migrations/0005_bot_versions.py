from django.db import migrations, models

PLAYOUTS = 100


def sort_by_version(apps, schema_editor):
    """A `par` is one match by the first release's bot. As every playout, it gives the same par and squares."""
    attempts = apps.get_model("daily", "Attempt").objects
    attempts.exclude(deal__par=[]).update(bot_version="1")
    for deal in apps.get_model("daily", "DailyDeal").objects.all():
        deal.playouts = {"1": [deal.par] * PLAYOUTS} if deal.par else {"2": deal.playouts}
        deal.save(update_fields=["playouts"])


class Migration(migrations.Migration):
    dependencies = [("daily", "0004_name_each_attempts_player")]
    # The data step comes last, since PostgreSQL refuses to alter a table with checks pending.
    operations = [
        migrations.AddField(
            "attempt",
            "bot_version",
            models.CharField(default="2", max_length=10, help_text="The hard bot's version at the deal."),
            preserve_default=False,
        ),
        migrations.AlterField("dailydeal", "playouts", models.JSONField(default=dict)),
        migrations.RunPython(sort_by_version),
    ]
