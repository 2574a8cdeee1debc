from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("league", "0005_reminded")]

    operations = [migrations.RenameField("event", "note", "end_reason")]
