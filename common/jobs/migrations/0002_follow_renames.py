"""A waiting job names its function and its queue, and one of each has been renamed."""

from django.db import migrations


def follow_renames(apps, schema_editor):
    jobs = apps.get_model("django_tasks_database", "DBTaskResult").objects
    jobs.filter(task_path="durban_league.jobs.mail.send").update(task_path="common.jobs.mail.send")
    jobs.filter(queue_name="slow").update(queue_name="background")


class Migration(migrations.Migration):
    dependencies = [("jobs", "0001_initial")]

    operations = [migrations.RunPython(follow_renames, migrations.RunPython.noop)]
