"""Every route of the league, asked by everyone who should not get it."""

import pytest
from django.apps import apps
from django.urls import URLResolver, reverse

from games.league import urls
from games.league.imports import uploads
from games.league.imports.reading import files
from games.league.membership import clubs, listing, members
from games.league.notices import calendars
from games.league.sharing import link
from tests.factories import make_guest, make_player
from tests.support.corrections import boxes, client_of
from tests.support.hall import seated_in_a_hall
from tests.support.imports import bring_night, text_of
from tests.support.league import make_club, make_event, play_game, started
from tests.support.membership import link_for, take
from tests.support.results import staff

pytestmark = pytest.mark.django_db

# Every route is walked. One that is in none of these sets must be an action for organisers alone.
OF_NO_CLUB = {
    *("clubs", "club_new", "scorepad", "scorepad_session"),
    *("club_other_browser", "club_take_seat", "event_banner"),
}
READ_ONLY_LINK = {"shared_tables", "shared_season", "shared_event"}
PERSONAL_LINK = {"personal_link", "personal_link_qr"}
BY_SECRET = READ_ONLY_LINK | PERSONAL_LINK | {"club_invitation", "club_qr", "subscribed_calendar"}
TO_READ = {
    *("club", "club_live", "club_history", "club_members", "club_calendar_file", "series"),
    *("season", "season_csv", "season_corrections", "season_share"),
    *("event", "event_live", "event_television", "event_standings", "event_games", "event_corrections"),
    *(
        "event_bracket",
        "event_games_csv",
        "event_standings_csv",
        "event_calendar",
        "event_qr",
        "event_here_qr",
        "event_share",
        "event_table_shell",
    ),
}
# These change only the asker's own membership, entry or calendar.
FOR_ONESELF = {"club_join", "event_enter", "club_leave", "event_withdraw", "event_here", "club_calendar"}
MEMBERS_ACTIONS = {"club_table", "series_every_week"}
ORGANISERS_PAGES = {
    "club_handovers",
    "member",
    "event_manage",
    "event_hall",
    "event_hall_live",
    "table_scorepad",
}
ORGANISERS_FORMS = {
    *("club_settings", "club_organise", "club_list_members", "member_hand_over", "club_add_season"),
    *("club_import", "club_import_preview", "season_edit", "season_adjust", "series_edit_night"),
    *("event_new", "event_edit", "event_sheet", "event_type_in", "event_add_past", "event_correct"),
    *("event_adjust", "event_switch", "event_enter_members", "event_hall_swap", "table_result"),
}


def routes(patterns=urls.urlpatterns, parameters=()):
    for pattern in patterns:
        own = (*parameters, *pattern.pattern.converters)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, own)
        else:
            yield pattern.name, own


def everything_stored():
    models = [*apps.get_app_config("league").get_models(), apps.get_model("games.Room")]
    return [list(model._base_manager.order_by("pk").values()) for model in models]


@pytest.fixture
def event(club, ann, ben, cat):
    return play_game(started([ann, ben, cat], club, name="Secret night"))


class Walk:
    """A club with one of everything, and each route's path in it."""

    def __init__(self, event, ann, ben, cat):
        self.club = club = event.club
        hall = seated_in_a_hall([ann, ben, cat], club, name="Secret hall", weekly=True)
        table = hall.tables.get()
        self.gogo = listing.add_listed(club, ["Gogo"])[0]
        link.replace(club, ann, "")
        self.personal_link = link_for(club, self.gogo)
        season = club.seasons.last()
        self.values = {
            **{"slug": club.slug, "games": 4, "table": event.tables.first().pk, "seating": table.seating},
            **{"series": hall.series_id, "week": 3, "code": event.tables.last().match.room.code},
        }
        # By the longest start of the route's name.
        self.ids = {
            **dict.fromkeys(("event", "shared_event"), event.pk),
            **dict.fromkeys(("event_hall", "event_here", "event_gone", "event_type_in", "table"), hall.pk),
            **dict.fromkeys(("season", "shared_season"), season.pk),
            "member": club.member(self.gogo).pk,
            "club_import_preview": uploads.keep(club, ann, files.read_text(text_of())).pk,
            "club_import_undo": bring_night(club).pk,
        }
        self.form = {"nickname": "Zed", "reason": "x", **boxes(table, {})}

    def paths(self, secret="guess"):
        """Every route's. Where one takes a secret, it is given this one."""
        for name, parameters in routes():
            start = max((one for one in self.ids if name.startswith(one)), key=len, default=None)
            values = self.values | {"pk": self.ids.get(start), "token": secret, "secret": secret}
            yield name, reverse(name, kwargs={key: values[key] for key in parameters})

    def paths_in_the_club(self):
        return [(name, path) for name, path in self.paths() if name not in OF_NO_CLUB | BY_SECRET]


@pytest.fixture
def walk(event, ann, ben, cat):
    return Walk(event, ann, ben, cat)


def test_to_an_outsider_a_private_club_does_not_exist(event, walk, club, ann):
    removed, rival = make_player(), make_club(name="Rivals").founder
    members.join(club, removed, club.invitation)
    calendar = calendars.subscription(club, removed).secret
    members.remove(club.member(removed), ann)
    # Each with the secret that they hold, and the routes that it opens. They have opened them first.
    outsiders = [
        (None, club.tables_secret, READ_ONLY_LINK),
        (make_guest("Sam"), walk.personal_link, PERSONAL_LINK),
        (removed, calendar, set()),
        (rival, rival.pk, set()),
        (staff("void_match"), "guess", set()),
    ]
    before = everything_stored()
    for outsider, secret, opens in outsiders:
        client = client_of(outsider)
        for name, path in sorted(walk.paths(secret), key=lambda route: route[0] not in opens):
            if name in opens:
                page = client.get(path)
                assert (page.status_code, club.invitation in page.text) == (200, False), name
                assert name == "personal_link" or client.post(path, walk.form).status_code == 405
                continue
            answers = [client.get(path), client.post(path, walk.form)]
            assert name in OF_NO_CLUB or {one.status_code for one in answers} in ({404}, {404, 405}), name
            assert not any(b"Berea" in one.content or b"Secret" in one.content for one in answers), name
        room = event.tables.last().match.room.get_absolute_url()
        played = event.tables.first().match
        after = f"{played.room.get_absolute_url()}after/"
        for path in ("/", room, after, played.get_absolute_url(), ann.get_absolute_url()):
            page = client.get(path)
            assert page.status_code == 200
            assert not any(
                word in page.text for word in ("Berea", "Secret", event.get_absolute_url(), club.slug)
            ), path
    assert everything_stored() == before


@pytest.mark.parametrize("who", ["a visitor", "another club's organiser", "a member by personal link"])
def test_only_an_organiser_organises(walk, club, ann, who):
    clubs.edit(club, ann, open=True)
    if member := who.startswith("a member"):
        player = take(club, listing.add_listed(club, ["Oupa"])[0])
    else:
        player = None if who == "a visitor" else make_club().founder
    client, before = client_of(player), everything_stored()
    for name, path in walk.paths_in_the_club():
        if name in TO_READ:
            page = client.get(path, follow=name == "event_bracket")
            assert page.status_code == 200, name
            assert member or club.invitation not in page.text, name
            assert club.tables_secret not in page.text, name
        elif name in ORGANISERS_PAGES | ORGANISERS_FORMS:
            assert client.get(path).status_code == 403, name
        if name not in TO_READ | FOR_ONESELF | ORGANISERS_PAGES and not (member and name in MEMBERS_ACTIONS):
            # Anyone may say that they have left, which is refused unless they had entered.
            refused = 302 if player and name == "event_gone" else 403
            assert client.post(path, walk.form).status_code == refused, name
    assert everything_stored() == before


def test_each_route_takes_only_its_own_methods(walk, club, ann):
    calendars.subscription(club, ann)
    client, before = client_of(ann), everything_stored()
    for name, path in walk.paths_in_the_club():
        shows = name in TO_READ | ORGANISERS_PAGES | ORGANISERS_FORMS | {"event_here", "club_calendar"}
        assert client.get(path, follow=True).status_code == (200 if shows else 405), name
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
