from itertools import count

from django.db import migrations

from accounts.spelling import name_key

NAME_LENGTH = 20


def rename(apps, schema_editor):
    """accounts.0004 left an old key on an account whose new one was taken. Such an account gets a number."""
    players = apps.get_model("accounts", "Player").objects
    keys = players.order_by("pk").values_list("pk", "username", "name_key")
    for pk, old in [(pk, name) for pk, name, key in keys.iterator() if key != name_key(name)]:
        numbered = (f"{old[: NAME_LENGTH - 1 - len(str(number))].rstrip()} {number}" for number in count(2))
        new = old
        while players.filter(name_key=name_key(new)).exists():
            new = next(numbered)
        players.filter(pk=pk).update(username=new, name_key=name_key(new))
        if new != old:
            apps.get_model("accounts", "FormerName").objects.create(player_id=pk, name=old, name_key=name_key(old))
            text = f"Another account has the same name, so yours is now “{new}”. You can log in with either name."
            apps.get_model("games", "Note").objects.create(player_id=pk, text=text)


class Migration(migrations.Migration):
    dependencies = [("games", "0014_drop_match_format"), ("accounts", "0009_blank_the_deleted")]
    operations = [migrations.RunPython(rename, migrations.RunPython.noop)]
