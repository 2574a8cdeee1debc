from django.db import migrations
from django.db.models import F

PREFERENCES = (
    "four_colour",
    "sound",
    "show_reactions",
    "call_reminder",
    "forced_moves",
    "call_taught",
    "sort_by",
    "bot_pace",
)


def blank(apps, schema_editor):
    """Deleting an account used to leave its avatar, settings and dates."""
    Player = apps.get_model("accounts", "Player")
    Player.objects.exclude(deleted_at=None).update(
        avatar="nobody",
        date_joined=F("deleted_at"),
        signed_up_at=None,
        seen_at=None,
        **{name: Player._meta.get_field(name).get_default() for name in PREFERENCES},
    )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0008_merged_guests_and_former_names")]
    operations = [migrations.RunPython(blank, migrations.RunPython.noop)]
