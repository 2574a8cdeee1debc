from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from accounts.models import Player
from games.friends.handles import page_of
from games.league.membership import clubs
from games.league.sharing import link
from games.moderation import reports
from games.moderation.models import Report
from games.players.deletion import delete_account
from games.players.export import export
from games.players.guests import clear_guests, merge_guest
from tests.factories import make_guest, make_room
from tests.support.results import ended, member, staff
from tests.support.rooms import ago, names

pytestmark = pytest.mark.django_db
QUEUE = "/admin/moderation/report/"


def send(client, page, subject, **fields):
    data = {"subject": f"{subject._meta.model_name}-{subject.pk}", "reason": "name", **fields}
    return client.post(f"{page}report/", data)


def reported(subject, by=None, reason="name"):
    return reports.make(by or make_guest(), subject, reason, "Look at it", "/")


def act(client, action, *chosen, **fields):
    data = {
        "action": action,
        "_selected_action": [report.pk for report in chosen],
        "confirmed": "y",
        **fields,
    }
    return client.post(QUEUE, data, follow=True)


def outcomes():
    return list(Report.objects.order_by("pk").values_list("outcome", flat=True))


@pytest.fixture
def club(ben):
    return clubs.found(ben, "Rude Club", options={"preset": "durban"}, open=True)


def test_a_report_can_be_made_from_wherever_its_subject_is_met(client, ann, ben, club):
    guest = make_guest("Rude")
    client.force_login(ann)
    for page, subject in [
        (ben.get_absolute_url(), ben),
        (page_of(guest), guest),
        (make_room(ann, guest).get_absolute_url(), guest),
        (ended(ann, guest).get_absolute_url(), guest),
        (club.get_absolute_url(), club),
    ]:
        assertContains(client.get(page), f'href="{page}report/"')
        assertContains(client.get(f"{page}report/"), subject.name)
        assert client.put(f"{page}report/").status_code == 405
        assert send(client, page, subject).url == page
        assert Report.objects.get(page=page).subject == subject
    assert Report.objects.filter(reporter=ann).count() == 3


def test_only_someone_else_on_that_page_can_be_reported(client, ann, ben, club):
    page = make_room(ann, make_guest()).get_absolute_url()
    client.force_login(ann)
    for subject in (ann, ben):
        assertContains(send(client, page, subject), "Choose one of those listed")
    clubs.edit(club, ben, open=False)
    assert send(client, club.get_absolute_url(), club).status_code == 404
    assert not Report.objects.exists()


def test_a_refused_report_keeps_what_was_typed(client, ann):
    page = ann.get_absolute_url()
    assertContains(send(client, page, ann, reason="", details="<b>Said</b>"), "&lt;b&gt;Said")
    assertContains(send(client, page, ann, details="x" * 501), "at most 500")
    assert send(client, page, ann, details="x\r\n" * 250).status_code == 302


def test_reports_are_limited_for_a_player_and_an_address(client, ann, ben):
    client.force_login(ann)
    assert [send(client, ben.get_absolute_url(), ben).status_code for _ in range(11)] == [302] * 10 + [429]
    for _ in range(90):
        reports.FROM_AN_ADDRESS.count("127.0.0.1")
    client.logout()
    assertContains(send(client, ben.get_absolute_url(), ben), "from your network", status_code=429)


def test_renaming_reaches_the_table_and_settles_the_reports_about_the_name(admin_client):
    guest = make_guest("Rude")
    room = make_room(guest)
    first, _, cheating = reported(guest), reported(guest), reported(guest, reason="cheating")
    assertContains(admin_client.get(f"{QUEUE}{first.pk}/change/"), 'value="Rename"')
    assertContains(act(admin_client, "rename", first, name="Mamba"), "could be taken for")
    queue = act(admin_client, "rename", first, name="Polite").context["cl"].result_list
    assert (names(room), outcomes(), list(queue)) == (["Polite"], ["renamed", "renamed", ""], [cheating])
    assert LogEntry.objects.count() == 2


def test_a_club_is_renamed_or_shut_down(admin_client, client, club):
    act(admin_client, "rename", reported(club), name="Polite Club", about="")
    assertContains(client.get("/clubs/"), "Polite Club")
    act(admin_client, "ban", reported(club))
    assertNotContains(client.get("/clubs/"), "Polite Club")
    assert client.get(club.get_absolute_url()).status_code == 404
    assert outcomes() == ["renamed", "banned"]


def test_a_ban_settles_every_report_and_a_dismissal_only_its_own(admin_client, ann, ben):
    about_ann, _, about_ben, _ = reported(ann), reported(ann), reported(ben), reported(ben)
    asked = admin_client.post(QUEUE, {"action": "ban", "_selected_action": about_ann.pk})
    assertContains(asked, "Ann (player)")
    assert outcomes() == [""] * 4
    act(admin_client, "ban", about_ann)
    act(admin_client, "dismiss", about_ben)
    assert outcomes() == ["banned", "banned", "dismissed", ""]
    assert list(Player.objects.filter(is_active=False)) == [ann]


def test_the_queue_gives_no_power_that_staff_lack_elsewhere(client, ann, club):
    made = [reported(ann), reported(club), reported(member("Boss", is_staff=True))]
    client.force_login(ann)
    assert client.get(QUEUE, follow=True).status_code == 403
    helper = staff("change_report")
    client.force_login(helper)
    for report in made:
        for action in ("ban", "rename"):
            assertContains(act(client, action, report, name="Other"), "you lack the permission")
    helper.user_permissions.add(Permission.objects.get(codename="ban_player"))
    assertContains(act(client, "ban", made[2]), "only a superuser")
    assert outcomes() == [""] * 3


def test_reports_follow_a_guest_into_an_account(ann, ben):
    guest, cat = make_guest(), member("Cat")
    for subject, by in [(guest, ben), (ann, ben), (guest, cat), (ben, guest), (ben, ann), (cat, guest)]:
        reported(subject, by)
    merge_guest(guest, ann)
    pairs = {(report.reporter, report.player) for report in Report.objects.all()}
    assert (pairs, Report.objects.count()) == ({(ben, ann), (cat, ann), (ann, ben), (ann, cat)}, 4)


def test_an_export_hides_who_reported_and_a_deletion_takes_the_reports(ann, ben):
    reported(ann, ben)
    assert export(ben)["reports_made"][0]["details"] == "Look at it"
    assert set(export(ann)["reports_about_you"][0]) == {"name_then", "reason", "made_at", "outcome"}
    reported(ben, ann)
    delete_account(ann)
    assert not Report.objects.exists()


def test_an_open_report_outlasts_its_guests_and_a_closed_one_is_forgotten():
    report = reported(make_guest("Rude"))
    Player.objects.update(date_joined=ago(days=8))
    clear_guests()
    reports.forget_old_reports()
    assert (Report.objects.get().player, Report.objects.get().reporter) == (report.player, None)
    Report.objects.update(closed_at=timezone.now() - reports.KEPT - timedelta(minutes=1))
    reports.forget_old_reports()
    assert not Report.objects.exists()


def test_a_banned_club_invites_nobody(client, ben, club):
    invitation = f"/invite/{club.invitation}/"
    assertContains(client.get(invitation), "Rude Club")
    reports.ban(club)
    assert client.get(invitation).status_code == 404
    client.force_login(ben)
    assertNotContains(client.get(club.get_absolute_url()), "/invite/")


def test_a_banned_club_shows_outsiders_no_tables(client, ben, club):
    clubs.edit(club, ben, open=False)
    link.replace(club, ben, "")
    shared = link.path(club)
    assertContains(client.get(shared), "Rude Club")
    reports.ban(club)
    assert client.get(shared).status_code == 404
    client.force_login(ben)
    assertContains(client.post(f"/clubs/{club.slug}/tables-link/", follow=True), "This club is archived.")
    club.refresh_from_db()
    assert not link.path(club)
