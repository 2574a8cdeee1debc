import pytest
from django.contrib.admin.models import LogEntry
from django.utils import timezone
from django.utils.html import strip_tags

from games.models import Match, Rating
from games.standings.admin import MatchAdmin
from tests.factories import make_match
from tests.support.jobs import run_jobs
from tests.support.results import BOT, ended, member, staff
from tests.support.table import position_of

pytestmark = pytest.mark.django_db
LIST = "/admin/games/match/"


def void(client, *matches, confirmed=True):
    data = {"action": "void", "_selected_action": [match.pk for match in matches]}
    return client.post(LIST, data | ({"confirmed": "yes"} if confirmed else {}), follow=True)


def listed(client, **query):
    return list(client.get(LIST, query).context["cl"].result_list)


def test_a_finished_match_shows_its_rounds_moves_and_seed(admin_client, ann):
    match = ended(ann, BOT)
    text = admin_client.get(f"{LIST}{match.pk}/change/").text
    points = match.round_scores.last().points
    assert all(part in text for part in (match.seed, match.entries.last().payload, f"<td>{points}</td>"))


def test_a_live_matchs_seed_and_hands_are_shown_to_nobody(admin_client, ann):
    match = make_match(ann, bots=1, seed="5" * 64)
    for path in (LIST, f"{LIST}{match.pk}/change/", f"{LIST}{match.pk}/history/"):
        page = admin_client.get(path)
        assert (page.status_code, match.seed in page.text) == (200, False)
        assert not [
            card
            for hand in position_of(match).state.hands
            for card in hand
            if card in strip_tags(page.text).split()
        ]


def test_a_seed_cannot_be_spelt_out_by_filtering_or_searching(admin_client, ann):
    match = make_match(ann, bots=1)
    for path, lookup in ((LIST, "seed__startswith"), ("/admin/games/room/", "match__seed__startswith")):
        assert admin_client.get(path, {lookup: match.seed[0]}).status_code == 400
    assert listed(admin_client, q=match.seed) == []


def test_todays_daily_deal_keeps_its_seed_and_moves(admin_client, ann):
    match = ended(ann, BOT, daily=timezone.localdate())
    text = admin_client.get(f"{LIST}{match.pk}/change/").text
    assert (match.seed in text, match.entries.last().payload in text) == (False, False)


def test_nobody_can_add_edit_or_delete_a_match(admin_client, ann):
    match = ended(ann, BOT)
    for path in ("add/", f"{match.pk}/change/", f"{match.pk}/delete/"):
        assert admin_client.post(LIST + path, {"post": "yes"}).status_code == 403


def test_matches_are_found_and_filtered(admin_client, ann, ben):
    finished, aborted, live = ended(ann, BOT), ended(ben, BOT, aborted=True), make_match(ben, bots=1)
    for term in (finished.slug, finished.room.code.lower(), " ANN "):
        assert listed(admin_client, q=term) == [finished]
    found = [listed(admin_client, state=state) for state in ("finished", "aborted", "live", "void")]
    assert found == [[finished], [aborted], [live], []]


def test_voiding_asks_first_then_undoes_the_ratings_and_is_logged(admin_client, ann, ben):
    match = ended(ann, ben, rated=True)
    assert "Void these matches?" in void(admin_client, match, confirmed=False).text
    assert Rating.objects.exists()
    void(admin_client, match)
    run_jobs()
    assert not Rating.objects.exists()
    assert LogEntry.objects.get().change_message == "Voided."
    assert "voided this match" in admin_client.get(match.get_absolute_url()).text


def test_a_live_match_cannot_be_voided(admin_client, ann):
    assert "it is live" in void(admin_client, make_match(ann, bots=1)).text
    assert not Match.objects.get().voided


def test_voiding_needs_its_own_permission(client, ann):
    match = ended(ann, BOT)
    for permissions, voided in (
        (["view_match", "change_match"], False),
        (["view_match", "void_match"], True),
    ):
        client.force_login(staff(*permissions))
        void(client, match)
        assert Match.objects.get().voided is voided
    client.force_login(staff())
    assert client.get(LIST).status_code == 403


def test_a_long_list_is_counted_only_some_pages_ahead(admin_client, ann, monkeypatch):
    monkeypatch.setattr(MatchAdmin, "list_per_page", 1)
    first, *_ = (ended(ann, BOT) for _ in range(12))
    assert "10+ matches" in admin_client.get(LIST).text
    assert listed(admin_client, p=12) == [first]


@pytest.mark.parametrize("each", [1, 12])
def test_the_queries_do_not_grow_with_the_list(admin_client, each, django_assert_num_queries):
    for number in range(each):
        ended(member(f"Player {number}"), BOT)
    with django_assert_num_queries(5):
        admin_client.get(LIST)
