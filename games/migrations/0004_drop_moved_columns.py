from django.db import migrations


class Migration(migrations.Migration):
    """The feature that takes these over copies them first."""

    dependencies = [("games", "0003_ended_matches_are_not_due")]

    operations = [
        migrations.RemoveIndex("match", "daily_matches"),
        migrations.RemoveField("match", "daily"),
        migrations.DeleteModel("DailyDeal"),
    ]
