from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("daily", "0005_bot_versions")]
    operations = [migrations.RemoveField("dailydeal", "par")]
