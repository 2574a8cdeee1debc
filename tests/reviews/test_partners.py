import re

import pytest

from games.reviews.models import Review, SeatReview
from games.reviews.progress import progress, slips_to_practise, unreviewed
from tests.support.jobs import run_jobs
from tests.support.results import BOT, PARTNERS, ended
from tests.support.reviews import HTMX, careless_match

pytestmark = pytest.mark.django_db


def test_a_review_and_its_practice_mark_the_partner_and_speak_of_the_side(browser, ann):
    match = careless_match(ann, bots=3, partners=True)
    run_jobs()
    client, path = browser(ann), f"/m/{match.slug}/review/"
    partner, at = match.participants.get(seat=2).name, slips_to_practise(ann)[0].at
    for page in (client.get(path), client.get(f"{path}{at}/"), client.get("/mistakes/", follow=True)):
        assert re.findall(r"<bdi>([^<]+)</bdi> <b>\d+ cards?</b> <b[^>]*>Partner", page.text) == [partner]
    assert "side’s chance" in client.get(f"{path}{at}/", {"move": match.record()["moves"][at]}).text
    went_out = Review.objects.get().findings["rounds"][0]["winner"]
    for seat in range(4):
        page = client.get(f"{path}replay/", {"seat": seat}, headers=HTMX)
        assert page.context["graphs"][0].line.startswith("0.0,50.0 ")
        assert ("Round won." in page.text) == (seat % 2 == went_out % 2)


def test_matches_with_a_partner_have_a_form_of_their_own(client, ann):
    alone, partnered = ended(ann, BOT), ended(ann, BOT, BOT, BOT, rules=PARTNERS)
    # Earlier releases stored no such option.
    del alone.options["partners"]
    alone.save(update_fields=["options"])
    assert unreviewed(ann, latest=1) == [partnered, alone]
    for match, accuracy in ((alone, 90), (partnered, 50)):
        seat = match.participants.get(seat=0)
        SeatReview.objects.create(participant=seat, accuracy=accuracy, weight=1, slips={"wild": 1})
    assert progress(ann, own=True).form == (90, "well")
    page = client.get(f"/players/{ann.name}/").text
    assert "last match, with an accuracy of <b>90</b>" in page
    assert "last match with a partner, with an accuracy of <b>50</b>" in page
