from django.db import migrations


def clear_due_times(apps, schema_editor):
    apps.get_model("games", "Match").objects.exclude(ended_at=None).update(due=None)


class Migration(migrations.Migration):
    dependencies = [("games", "0002_sources_and_due_times")]

    operations = [migrations.RunPython(clear_due_times)]
