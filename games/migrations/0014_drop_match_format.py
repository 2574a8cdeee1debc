from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0013_recount_wins_and_rivals")]
    operations = [migrations.RemoveField("match", "format")]
