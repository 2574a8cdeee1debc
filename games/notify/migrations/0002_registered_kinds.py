from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("notify", "0001_initial")]

    operations = [migrations.AlterField("optin", "kind", models.CharField(max_length=10))]
