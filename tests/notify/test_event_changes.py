from games.league.events import schedule
from tests.support.jobs import run_jobs
from tests.support.league import make_club, make_event


def test_an_entrant_who_chose_it_is_pushed_each_change(ann, ben, browser_of, subscribe):
    phone = subscribe(browser_of(ben), kinds=["change"])
    event = make_event(make_club(ann, ben), ben, place="Scout hall")
    for place in ("Library", "Scout hall"):
        schedule.edit(event, ann, place=place)
        run_jobs()
    schedule.cancel(event, ann)
    run_jobs()
    assert phone.titles == ["Card night has changed"] * 2 + ["Card night is cancelled"]
    assert "the place from “Library” to “Scout hall”" in phone.pushes[1].message["body"]
