import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [("games", "0002_sources_and_due_times")]

    operations = [
        migrations.CreateModel(
            name="DailyDeal",
            fields=[
                ("day", models.DateField(primary_key=True, serialize=False)),
                ("seed", models.CharField(editable=False, max_length=64)),
                (
                    "par",
                    models.JSONField(
                        default=list,
                        help_text="What the hard bot scores in the player's seat, round by round. A job fills it in.",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="attempt",
                        serialize=False,
                        to="games.match",
                    ),
                ),
                (
                    "deal",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="attempts", to="daily.dailydeal"
                    ),
                ),
            ],
        ),
    ]
