"""Every route of the league, asked by everyone who should not get it."""

import pytest
from django.apps import apps
from django.test import Client
from django.urls import URLResolver, reverse

from games.league import urls
from games.league.hall import urls as hall
from games.league.membership import clubs, members
from tests.factories import make_guest, make_player
from tests.support.league import make_club, make_event, play_game, started
from tests.support.results import staff

pytestmark = pytest.mark.django_db

# They name no club, or are opened by a secret in the address. Other tests cover them.
UNGUARDED = {
    "clubs",
    "club_new",
    "club_invitation",
    "club_qr",
    "personal_link",
    "personal_link_qr",
    "club_other_browser",
    "club_take_seat",
    "event_banner",
    *(route.name for route in hall.urlpatterns),
    *("series", "series_every_week", "series_edit_night", "series_cancel_night", "club_calendar"),
    *("subscribed_calendar", "shared_tables", "shared_season", "shared_event"),
    "club_import_preview",
    "club_import_undo",
    *("scorepad", "scorepad_session", "table_scorepad"),
    "table_result",
}
TO_READ = {
    *(
        "club",
        "club_live",
        "club_history",
        "club_members",
        "season",
        "season_csv",
        "event",
        "event_live",
        "event_television",
    ),
    *(
        "event_standings",
        "event_games",
        "event_games_csv",
        "event_standings_csv",
        "event_calendar",
        "event_qr",
        "event_corrections",
        "season_corrections",
    ),
}
TO_READ |= {"club_calendar_file", "event_share", "season_share"}
TO_JOIN = {"club_join", "event_enter", "club_leave", "event_withdraw"}
ORGANISERS_PAGES = {"club_handovers", "member", "event_manage"}
ORGANISERS_FORMS = {
    "event_sheet",
    "event_type_in",
    "event_add_past",
    "club_list_members",
    "member_hand_over",
    "club_settings",
    "event_new",
    "event_edit",
    "season_edit",
}
ORGANISERS_FORMS |= {"club_organise"}
ORGANISERS_FORMS |= {"club_import", "club_add_season"}
ORGANISERS_FORMS |= {"event_correct", "event_adjust", "season_adjust"}


def routes(patterns=urls.urlpatterns, parameters=()):
    for pattern in patterns:
        own = (*parameters, *pattern.pattern.converters)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, own)
        elif pattern.name not in UNGUARDED:
            yield pattern.name, own


def everything_stored():
    models = [*apps.get_app_config("league").get_models(), apps.get_model("games.Room")]
    return [list(model.objects.order_by("pk").values()) for model in models]


@pytest.fixture
def event(club, ann, ben, cat):
    return play_game(started([ann, ben, cat], club, name="Secret night"))


@pytest.fixture
def paths(event, club, cat):
    ids = {"member": club.member(cat).pk, "season": club.seasons.last().pk, "event": event.pk}
    values = {"slug": club.slug, "games": 4, "table": event.tables.first().pk}
    return {
        name: reverse(
            name, kwargs={key: (values | {"pk": ids.get(name.split("_")[0])})[key] for key in parameters}
        )
        for name, parameters in routes()
    }


def client_of(player):
    client = Client()
    if player:
        client.force_login(player)
    return client


def test_to_an_outsider_a_private_club_does_not_exist(event, paths, club, ann):
    removed, rival = make_player(), make_club(name="Rivals").founder
    members.remove(members.join(club, removed, club.invitation), ann)
    before = everything_stored()
    for outsider in (None, make_guest("Sam"), removed, rival, staff("void_match")):
        client = client_of(outsider)
        for name, path in paths.items():
            answers = [client.get(path), client.post(path, {"nickname": "Zed", "reason": "x"})]
            assert {answer.status_code for answer in answers} in ({404}, {404, 405}), name
            assert not any(b"Berea" in answer.content or b"Secret" in answer.content for answer in answers)
        room = event.tables.last().match.room.get_absolute_url()
        played = event.tables.first().match
        after = f"{played.room.get_absolute_url()}after/"
        for path in (
            "/",
            "/clubs/",
            room,
            f"{room}event/",
            after,
            played.get_absolute_url(),
            ann.get_absolute_url(),
        ):
            page = client.get(path)
            assert page.status_code == 200
            assert not any(
                word in page.text for word in ("Berea", "Secret", event.get_absolute_url(), club.slug)
            ), path
    assert everything_stored() == before


@pytest.mark.parametrize("who", ["a visitor", "another club's organiser", "a member"])
def test_only_an_organiser_organises(paths, club, ann, who):
    clubs.edit(club, ann, open=True)
    player = {"a visitor": None, "another club's organiser": make_club().founder, "a member": make_player()}[
        who
    ]
    if who == "a member":
        members.join(club, player)
    client, before = client_of(player), everything_stored()
    for name, path in paths.items():
        if name in TO_READ:
            page = client.get(path)
            assert page.status_code == 200, name
            assert who == "a member" or club.invitation not in page.text
        elif name in ORGANISERS_PAGES | ORGANISERS_FORMS:
            assert client.get(path).status_code == 403, name
        if name not in TO_READ | TO_JOIN | ORGANISERS_PAGES and (name, who) != ("club_table", "a member"):
            assert client.post(path, {"reason": "x"}).status_code == 403, name
    assert everything_stored() == before


def test_each_route_takes_only_its_own_methods(paths, ann):
    client, before = client_of(ann), everything_stored()
    for name, path in paths.items():
        shows = name in TO_READ | ORGANISERS_PAGES | ORGANISERS_FORMS
        assert client.get(path).status_code == (200 if shows else 405), name
        assert client.put(path).status_code == 405
        if name in TO_READ | ORGANISERS_PAGES:
            assert client.post(path).status_code == 405
    assert everything_stored() == before


def test_an_organiser_cannot_reach_another_clubs_rows_through_their_own(event, club, cat):
    other = make_club()
    own, client = make_event(other), client_of(other.founder)
    guest = members.join(other, make_guest("Sam"), other.invitation)
    theirs, before = club.member(cat).pk, everything_stored()
    assert client.post(f"/clubs/{other.slug}/members/{theirs}/remove/").status_code == 404
    assert (
        client.post(f"/events/{own.pk}/tables/{event.tables.first().pk}/void/", {"reason": "x"}).status_code
        == 404
    )
    client.post(f"/events/{own.pk}/remove/", {"entrant": event.entrants.first().pk})
    client.post(f"/clubs/{other.slug}/members/{guest.pk}/hand-over/", {"to": theirs})
    assert "Secret" not in client.get(f"/invite/{other.invitation}/?event={event.pk}", follow=True).text
    client.post(f"/invite/{other.invitation}/", {"event": event.pk})
    assert everything_stored() == before


def test_a_replaced_invitation_shows_nothing(client, club, ann):
    path = f"/invite/{club.invitation}/"
    assert client.get(f"{path}qr.svg")["Content-Type"] == "image/svg+xml"
    clubs.replace_invitation(club, ann)
    answers = client.get(path), client.get(f"{path}qr.svg"), client.post(path, {"nickname": "Sam"})
    assert [answer.status_code for answer in answers] == [404] * 3
