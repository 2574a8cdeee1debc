import unicodedata
from importlib import import_module

import pytest
from django.apps import apps
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from accounts.models import Player
from accounts.names import clean_nickname, clean_username
from games.models import Note
from tests.support.results import member

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "name",
    [
        "Zoë",
        "Thabo M.",
        "O'Neil",
        "Botha",
        "Abbot",
        "Talbot 7",
        "mamba_king",
        "Ľuboš",
        "प्रिया",
        "小明",
        "007",
        "علی\u200cرضا",
        "ශ්\u200dරී",
        "အောင်ကျော်",
        "Gal·la",
        "ジョン・スミス",
        "བསོད་ནམས",
    ],
)
def test_real_names_are_accepted(name):
    assert clean_nickname(name) == name


def test_a_name_is_tidied_as_keyboards_type_it():
    assert clean_nickname("  Zoe\u0308 \u00a0O’Neil ") == "Zoë O'Neil"


@pytest.mark.parametrize(
    "name",
    [
        "Hadeda",
        "hádéda",
        "M.a.m.b.a",
        "M\N{CYRILLIC SMALL LETTER A}mba",
        "Guest 12",
        "guest12",
        "Ann bot",
        "B0T",
        "EasyBot",
        "Deleted player",
        "you",
    ],
)
def test_nobody_can_pose_as_a_bot_or_a_guest(name):
    with pytest.raises(ValidationError, match="could be taken for"):
        clean_nickname(name)


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("  ", "Type a name"),
        ("x" * 21, "at most 20"),
        ("<b>Ann</b>", "nothing else"),
        ("a@b.co", "nothing else"),
        ("Ann\0", "nothing else"),
        ("Ann\u202e", "nothing else"),
        ("An\u200dn", "nothing else"),
        ("علی\u200c\u200cرضا", "nothing else"),
        ("\u3164", "nothing else"),
        ("Ann\ufe0f", "nothing else"),
        ("..", "starts with"),
        ("x" + "\u0301" * 9, "too many accents"),
    ],
)
def test_a_refusal_names_the_cause(name, why):
    with pytest.raises(ValidationError, match=why):
        clean_nickname(name)


@pytest.mark.parametrize("variant", ["ÉLISE", "élise", unicodedata.normalize("NFD", "Élise"), "Éｌｉｓｅ"])
def test_names_that_differ_by_case_or_unicode_form_are_one_name(variant):
    elise = member("Élise")
    with pytest.raises(ValidationError, match="taken"):
        clean_username(variant)
    assert clean_username(variant, elise)


@pytest.mark.parametrize(
    ("name", "variant"),
    [
        ("علی\u200cرضا", "علیرضا"),
        ("علی", "علي"),
        ("Ali 12", "Ali ۱۲"),
        ("O'Neil", "O\u02bcNeil"),
        ("Ann-Mari", "Ann–Mari"),
        ("דוד", "\u200fדוד"),
    ],
)
def test_another_keyboard_types_the_same_name(name, variant):
    player = member(name)
    assert Player.objects.named(variant) == player
    with pytest.raises(ValidationError, match="taken"):
        clean_username(variant)


def test_of_two_names_that_became_one_the_second_gets_a_number_and_still_logs_in(client):
    first, second, alone = member("Ali 12"), member("second"), member("alone")
    member("ali 12 2")
    second.set_password("a long secret")
    second.save()
    for player, name in ((second, "Ali ۱۲"), (alone, "علی")):
        Player.objects.filter(pk=player.pk).update(username=name, name_key=name.lower())
    import_module("accounts.migrations.0004_name_keys").fold_digits_and_letters(apps, None)
    import_module("games.migrations.0015_rename_colliding_names").rename(apps, None)
    assert [Player.objects.named(name) for name in ("Ali ۱۲", "Ali 12 3", "علي")] == [first, second, alone]
    (note,) = Note.objects.all()
    assert (note.player, "“Ali ۱۲ 3”" in note.text) == (second, True)
    client.post("/accounts/login/", {"login": "Ali ۱۲", "password": "a long secret"})
    assert client.get("/rules/").wsgi_request.user == second


@given(st.text())
def test_any_text_is_refused_or_comes_out_clean(text):
    try:
        name = clean_nickname(text)
    except ValidationError:
        return
    assert name.isprintable()
    assert clean_nickname(name) == name
