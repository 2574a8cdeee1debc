from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Probe',
            fields=[
                ('name', models.CharField(max_length=20, primary_key=True, serialize=False)),
                ('at', models.DateTimeField()),
                ('failure', models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name='SetupLink',
            fields=[
                ('id', models.IntegerField(primary_key=True, serialize=False)),
                ('token', models.CharField(max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name='Trouble',
            fields=[
                ('key', models.CharField(max_length=20, primary_key=True, serialize=False)),
                ('since', models.DateTimeField()),
                ('told', models.BooleanField(default=False)),
                ('seen_by', models.CharField(max_length=255)),
                ('seen_at', models.DateTimeField()),
            ],
        ),
    ]
