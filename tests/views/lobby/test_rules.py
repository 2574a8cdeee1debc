from pytest_django.asserts import assertContains, assertNotContains


def test_durban_is_taught_with_cards_and_marks_what_we_decided(client):
    page = client.get("/rules/")
    for shown in (
        'data-card="JK" data-power="joker" data-badge="+5"',
        "Call 3, 2, 1",
        "our ruling",
        "Everyone gets 8 cards",
    ):
        assertContains(page, shown)


def test_classic_has_no_calls_and_warns_what_an_8_costs(client):
    page = client.get("/rules/?preset=Classic")
    assertContains(page, "one 8 left in your hand ends a match to 50")
    assertNotContains(page, "Call 3, 2, 1")


def test_the_house_style_marks_what_differs(client):
    assertContains(client.get("/rules/?preset=house"), "<mark>The next player misses a turn")
