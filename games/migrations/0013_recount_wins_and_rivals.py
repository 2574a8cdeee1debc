from django.db import migrations
from django.utils import timezone


def queue_recounts(apps, schema_editor):
    """Jobs fill in the public head-to-head records, and take back the wins that stand-ins made."""
    Job = apps.get_model("django_tasks_database", "DBTaskResult")
    rivals = apps.get_model("games", "Rivalry").objects.values_list("player", flat=True)
    away = apps.get_model("games", "Participant").objects.filter(absent=True, place=1).exclude(player=None)
    Job.objects.bulk_create(
        Job(
            task_path="games.standings.jobs.retally_player",
            args_kwargs={"args": [player_id], "kwargs": {}},
            queue_name="background",
            backend_name="default",
            run_after=timezone.now(),
        )
        for player_id in sorted({*rivals, *away.values_list("player", flat=True)})
    )


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0012_public_head_to_head"),
        ("django_tasks_database", "0021_conditional_partial_index_ordering"),
    ]
    operations = [migrations.RunPython(queue_recounts, migrations.RunPython.noop)]
