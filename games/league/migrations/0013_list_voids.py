"""Voids made before there was a list of corrections join it, with no time."""

from django.db import migrations


def list_voids(apps, schema_editor):
    corrections = apps.get_model("league", "Correction").objects
    for table in apps.get_model("league", "EventTable").objects.exclude(voided_by=None):
        corrections.create(table=table, voids=True, by_id=table.voided_by_id, reason=table.void_reason, at=None)


class Migration(migrations.Migration):
    dependencies = [("league", "0012_corrections")]

    operations = [migrations.RunPython(list_voids, migrations.RunPython.noop)]
