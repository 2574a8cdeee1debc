import pytest

from games.standings.views.leaderboard import PAGE_SIZE
from tests.factories import make_guest
from tests.support.results import BOT, ended, member

pytestmark = pytest.mark.django_db

BOARDS = ["", "period=month", "period=all&against=people", "board=durban", "board=classic"]


def winners(count):
    players = [member(f"Winner {number}") for number in range(count)]
    for player in players:
        ended(player, member(f"Loser {player.pk}"), rated=True)
    return players


@pytest.mark.parametrize("query", BOARDS)
def test_an_empty_board_says_how_to_get_on_it(client, query):
    text = client.get(f"/leaderboard/?{query}").text
    assert "Nobody is on this board yet" in text
    assert "Sign up, and" in text


def test_your_own_row_is_shown_wherever_you_stand(browser, ann, ben):
    leader = winners(PAGE_SIZE)[0]
    ended(leader, BOT)
    ended(ann, BOT)
    guest = make_guest()
    ended(guest, BOT)
    own = [browser(player).get("/leaderboard/").context["own"] for player in (ann, ben, guest)]
    assert [(ranking.rank, ranking.value) for ranking in own] == [(2, 1), (None, None), (None, 1)]
    assert browser(leader).get("/leaderboard/").text.count('class="mine"') == 1
    assert [ranking.player for ranking in browser().get("/leaderboard/?page=2").context["rankings"]] == [ann]


def test_a_new_rating_is_marked_provisional(client):
    winners(1)
    assert client.get("/leaderboard/?board=durban").text.count("<small>provisional</small>") == 2


def test_the_home_page_shows_a_first_winner_and_later_the_top_five_ratings(client, ann):
    ended(ann, BOT)
    assert all(text in client.get("/").text for text in ("Wins this week", "/players/Ann/"))
    winners(3)
    text = client.get("/").text
    assert ("Durban rating" in text, text.count("/players/")) == (True, 5)


@pytest.mark.parametrize("each", [1, 30])
@pytest.mark.parametrize("query", ["", "board=durban"])
def test_the_queries_do_not_grow_with_the_board(browser, ann, query, each, django_assert_num_queries):
    winners(each)
    client = browser(ann)
    with django_assert_num_queries(4):
        client.get(f"/leaderboard/?{query}")
