from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from games.models import Room, Ticket
from tests.support.rooms import ago


def test_two_strangers_are_both_led_to_one_table(browser):
    first, second = browser(), browser()
    assertContains(first.post("/quick/", {"preset": "classic", "size": "2"}, follow=True), "1 of 2 players")
    arrived = second.post("/quick/", {"preset": "classic", "size": "2"})
    assert arrived.url == first.post("/quick/search/")["HX-Redirect"] == Room.objects.get().get_absolute_url()


def test_going_back_from_the_table_leads_home(browser, client):
    browser().post("/quick/")
    client.post("/quick/")
    Ticket.objects.update(seen_at=ago(minutes=1))
    assertRedirects(client.get("/quick/"), "/")


def test_bots_are_offered_only_after_fifteen_seconds(client):
    client.post("/quick/", {"size": "4"})
    assertNotContains(client.post("/quick/search/"), "Fill with bots")
    assert client.post("/quick/bots/").status_code == 409
    Ticket.objects.update(created_at=ago(seconds=15))
    assertContains(client.post("/quick/search/"), "Fill with bots")
    assert client.post("/quick/bots/").url == Room.objects.get().get_absolute_url()


def test_cancelling_goes_home_and_ends_the_search(client):
    client.post("/quick/")
    assertRedirects(client.post("/quick/cancel/"), "/")
    assertRedirects(client.get("/quick/"), "/")
    assert client.post("/quick/search/")["HX-Redirect"] == "/"


def test_nobody_else_can_use_or_cancel_a_ticket(browser, ann, ben):
    browser(ann).post("/quick/")
    Ticket.objects.update(created_at=ago(seconds=20))
    for other in (ben, None):
        for route in ("search", "bots", "cancel"):
            browser(other).post(f"/quick/{route}/")
    assert (Ticket.objects.get().player, Room.objects.count()) == (ann, 0)


def test_only_two_or_four_can_be_asked_for(client):
    assertContains(client.post("/quick/", {"size": "3"}), "pick one of the choices")
    assert not Ticket.objects.exists()
