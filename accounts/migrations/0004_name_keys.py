import unicodedata

from django.db import migrations

SAME_LETTER = str.maketrans("\u06cc\u06a9\u02bc\u2018\u2010\u2013", "\u064a\u0643''--", "\u200c\u200d\u0640")


def fold_digits_and_letters(apps, schema_editor):
    """Where two names become one, the second keeps its key, and is found by its exact spelling."""
    players = apps.get_model("accounts", "Player").objects
    keys = players.filter(is_guest=False).order_by("pk").values_list("pk", "name_key")
    for pk, old in [(pk, key) for pk, key in keys.iterator() if not key.isascii()]:
        new = "".join(str(unicodedata.decimal(letter, letter)) for letter in old).translate(SAME_LETTER)
        if not players.filter(name_key=new).exists():
            players.filter(pk=pk).update(name_key=new)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_last_seen")]

    operations = [migrations.RunPython(fold_digits_and_letters, migrations.RunPython.noop)]
