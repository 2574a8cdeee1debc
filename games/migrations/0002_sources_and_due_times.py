import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial"), migrations.swappable_dependency(settings.AUTH_USER_MODEL)]

    operations = [
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Outage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("began", models.DateTimeField()),
                ("ended", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.AlterField(
            "entry",
            "actor",
            models.CharField(
                choices=[
                    ("player", "Player"),
                    ("bot", "Bot"),
                    ("clock", "Clock"),
                    ("other", "Other"),
                    ("admin", "Admin"),
                    ("cap", "Cap"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddField("match", "source", models.CharField(default="friends", editable=False, max_length=10)),
        migrations.AddField("match", "due", models.FloatField(blank=True, default=0, editable=False, null=True)),
        migrations.AddField(
            "match",
            "embargo_until",
            models.DateTimeField(blank=True, help_text="Others may be dealt the same cards until then.", null=True),
        ),
        migrations.AlterField("match", "timer", models.PositiveIntegerField(blank=True, null=True)),
        migrations.AddIndex(
            "match", models.Index(condition=models.Q(("due__isnull", False)), fields=["due"], name="due_matches")
        ),
        migrations.AddField("room", "source", models.CharField(default="friends", editable=False, max_length=10)),
        migrations.AddField(
            "room",
            "last_leaver",
            models.ForeignKey(
                blank=True,
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            "room",
            "timer",
            models.PositiveIntegerField(
                blank=True,
                choices=[(7, "Fast (7 s)"), (15, "Standard (15 s)"), (30, "Slow (30 s)"), (60, "Very slow (60 s)")],
                default=15,
                null=True,
            ),
        ),
        migrations.AddField("seat", "inherited_at", models.DateTimeField(blank=True, null=True)),
    ]
