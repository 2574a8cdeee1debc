import subprocess
from dataclasses import replace
from shutil import which

import pytest
from django.core.management import call_command
from django.utils import timezone

from games import live
from games.engine import DURBAN
from games.live.templatetags.table import names
from games.models import Match
from games.standings.replay import frames
from tests.factories import make_finished_match, make_guest, make_match
from tests.support.results import BOT, ended, member

pytestmark = pytest.mark.django_db

ADDRESSES = ["/m/{}/", "/m/{}/record.json"]


def test_the_page_shows_rounds_places_and_rating_changes(client, ann, ben):
    match = ended(ann, ben, BOT, rated=True, rules=replace(DURBAN, end_at=3))
    page = client.get(match.get_absolute_url())
    totals = [sum(score.points for score in column) for column in zip(*page.context["rounds"], strict=True)]
    assert (len(page.context["rounds"]), totals) == (3, [seat.score for seat in match.participants.all()])
    assert all(text in page.text for text in ("Ann won", ">+26<", ">-26<"))


def test_the_replay_has_every_deal_and_move_and_each_rounds_last_hands(client, ann):
    match = make_finished_match(ann, bots=2, end_at=2)
    steps = list(frames(match.record()))
    assert client.get(match.get_absolute_url()).text.count("<li data-round=") == len(steps)
    assert len(steps) == len(match.record()["moves"]) + 2
    hands, left = {}, []
    for step in steps:
        hands |= dict(hand.split(":") for hand in step.hands.split(",") if hand)
        if step.turn is None:
            left += [sum(DURBAN.points[card] for card in hands[seat].split()) for seat in "012"]
    assert left == list(match.round_scores.values_list("points", flat=True))


def test_the_record_replays_to_the_stored_scores(client, ann, tmp_path, capsys):
    match = make_finished_match(ann, bots=1)
    (tmp_path / "record.json").write_bytes(client.get(f"/m/{match.slug}/record.json").content)
    call_command("replay", str(tmp_path / "record.json"), "--json")
    assert f'"scores": {[seat.score for seat in match.participants.all()]}' in capsys.readouterr().out


@pytest.mark.skipif(not which("sha256sum"), reason="needs sha256sum")
def test_the_command_on_the_page_prints_the_hash_that_the_table_showed(client, ann):
    match = make_match(ann, bots=1)
    shown = match.seed_hash
    live.play_out(match)
    page = client.get(match.get_absolute_url()).text
    command = page.split("<pre>")[1].split("</pre>")[0]
    assert subprocess.run(["sh", "-c", command], capture_output=True, text=True).stdout.split()[0] == shown
    assert "The seed matches the hash" in page


def test_a_changed_seed_fails_the_check(client, ann):
    match = ended(ann, BOT)
    Match.objects.update(seed="f" * 64)
    assert "does not match the hash" in client.get(match.get_absolute_url()).text


def test_an_aborted_match_has_a_replay_and_a_record_but_no_places(client, ann, ben):
    match = make_match(ann, ben)
    live.abort(match)
    page = client.get(match.get_absolute_url())
    assert "has no places" in page.text
    assert "The match was stopped.</li></ol>" in "".join(map(str.strip, page.text.splitlines()))
    assert client.get(f"/m/{match.slug}/record.json").json()["events"][-1]["kind"] == "abort"


def test_the_replay_says_who_left(client, ann, ben):
    assert (
        "Ann left, and a bot took the seat."
        in client.get(ended(ann, ben, left=[ann]).get_absolute_url()).text
    )


def test_names_stay_text(client):
    match = ended(member("<script>x"), make_guest('"><img src=x>'))
    page = client.get(match.get_absolute_url()).text
    assert ("<script>x" in page, "<img src=x" in page, "&lt;script&gt;x" in page) == (False, False, True)


@pytest.mark.parametrize("address", ADDRESSES)
def test_a_live_match_is_shown_to_nobody(browser, ann, admin_user, address):
    match = make_match(ann, bots=1)
    for visitor in (None, ann, admin_user):
        page = browser(visitor).get(address.format(match.slug))
        assert (page.status_code, match.seed in page.text) == (404, False)


@pytest.mark.parametrize("address", ADDRESSES)
def test_a_private_match_opens_by_its_link_and_not_by_its_number(client, ann, address):
    match = ended(ann, BOT)
    assert [client.get(address.format(key)).status_code for key in (match.slug, match.pk)] == [200, 404]


@pytest.mark.parametrize("address", ADDRESSES)
def test_a_daily_deal_is_only_its_players_until_the_day_is_over(browser, ann, ben, admin_user, address):
    today = timezone.localdate()
    path = address.format(ended(ann, BOT, daily=today).slug)
    assert [browser(who).get(path).status_code for who in (ann, ben, None, admin_user)] == [
        200,
        403,
        403,
        403,
    ]
    Match.objects.update(embargo_until=timezone.now())
    assert browser().get(path).status_code == 200


def test_a_record_is_format_2_with_every_option_whatever_was_stored(client, ann):
    match = make_finished_match(ann, bots=1, skip="Q")
    every_option = match.rules.options()
    del match.options["joker_amount"]
    match.save()
    record = client.get(f"{match.get_absolute_url()}record.json").json()
    assert (record["format"], record["rules"]) == (2, every_option)


def test_names_written_right_to_left_keep_their_order_in_a_list():
    assert names(["علی", "رضا", "<Ann>"]) == "<bdi>علی</bdi>, <bdi>رضا</bdi> and &lt;Ann&gt;"


def test_a_kept_replay_follows_a_change_of_name(client, ann):
    match = make_finished_match(ann, bots=1)
    assert "Ann played" in client.get(match.get_absolute_url()).text
    ann.username = "O'Ann"
    ann.save()
    assert "O&#x27;Ann played" in client.get(match.get_absolute_url()).text
