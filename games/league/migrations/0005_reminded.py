from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("league", "0004_join_split_lines")]

    operations = [migrations.RenameField("event", "announced", "reminded")]
