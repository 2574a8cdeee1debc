import pytest

from tests.factories import make_player
from tests.support.legibility import covered_when_focused, faults_in, small_screens


@pytest.mark.long
def test_the_ladder_reads_on_a_small_phone_and_with_large_text(new_page):
    page = new_page(player=make_player("Nomthandazo" + "W" * 9))
    page.goto("/ladder/")
    page.evaluate("document.querySelectorAll('details').forEach((one) => (one.open = true))")
    page.evaluate("document.fonts.ready")
    for screen in small_screens(page):
        assert not faults_in(page) + covered_when_focused(page), screen
