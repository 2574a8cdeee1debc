"""A club of thirty, from its spreadsheet through a hall night and an online one to the season's table."""

import re
from collections import Counter
from datetime import timedelta
from fractions import Fraction
from random import Random

import pytest
from django.test import Client
from playwright.sync_api import expect

from games import live
from games.league.models import Club
from tests.support.league import make_event, read_csv
from tests.support.processes import wait_until

SMALL_PHONE = (360, 640)
LISTED = ["Gogo Dlamini", "Oom Piet", "Chloé", "Mr Naidoo", "Bheki"]
LISTED += ["Aunty Pat", "Yusuf", "Nomsa", "Hennie", "Thandi"]
LATECOMER, OFFLINE, DOUBTER, LEAVER = "Zanele", "Sipho", "Priya", "Oom Piet"
OTHERS = ["Bongani", "Devan", "Fatima", "Johan", "Kavitha", "Lindiwe", "Musa", "Naledi"]
OTHERS += ["Thabo", "Ayesha", "Craig", "Lerato", "Mandla", "Riaan", "Sizwe", "Tasneem"]
EVERYONE = ["Ann", LATECOMER, OFFLINE, DOUBTER, *OTHERS, *LISTED]
WEEKS = {name: (7 * at % 90, 11 * at % 70) for at, name in enumerate(EVERYONE, 1)}


def spreadsheet():
    """As Excel saves it where the comma is the decimal sign."""
    rows = ["Berea Eights log;;;", ";;;", "NAME;Week 1;Week 2;Total"]
    rows += [f"{name.upper()} ;{one};{two};{one + two}" for name, (one, two) in WEEKS.items()]
    ones, twos = map(sum, zip(*WEEKS.values(), strict=True))
    rows += [";;;", f"Total;{ones};{twos};{ones + twos}"]
    return {"name": "log.csv", "mimeType": "text/csv", "buffer": "\r\n".join(rows).encode("cp1252")}


def season_points(tables, games):
    """The league's rules, worked by hand. A table is each name's penalty score."""
    points = Counter()
    for table in tables:
        for name, own in table.items():
            rest = [score for other, score in table.items() if other != name]
            points[name] += Fraction(
                sum(12 * (score > own) + 6 * (score == own) for score in rest), len(rest)
            )
    return {name: int(10 * total / games + Fraction(1, 2)) for name, total in points.items()}


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def type_scores(page, scores):
    for name, score in scores.items():
        page.locator(f'[data-name="{name}"]').fill(str(score))


class Secretary:
    """Ann's phone, the members' own, and her note of what every hall table really scored."""

    def __init__(self, new_page, ann):
        self.new_page, self.page = new_page, new_page(SMALL_PHONE, ann, reduced_motion="reduce")
        self.phones, self.clients, self.scores, self.random = {}, {"Ann": Client()}, {}, Random(8)
        self.clients["Ann"].force_login(ann)

    def found_the_club(self):
        page = self.page
        page.goto("/clubs/new/")
        page.get_by_label("Club name").fill("Berea Eights")
        page.get_by_text("In a hall", exact=True).click()
        page.get_by_label("Place").fill("St Thomas’s hall")
        tap(page, "Found the club")
        self.invitation = page.get_by_label("The invitation’s link").input_value()
        self.club = Club.objects.get(name="Berea Eights")
        self.hall = self.club.events.get()
        self.season = self.club.seasons.get(first_day__lte=self.hall.day, last_day__gte=self.hall.day)
        tap(page, "Organise the club", "List members by name")
        page.get_by_label("Names").fill("\n".join(f"{at}. {name}" for at, name in enumerate(LISTED, 1)))
        tap(page, "List them")
        expect(page.get_by_text("Listed 10")).to_be_visible()

    def invite_the_rest(self):
        for name in OTHERS:
            self.clients[name] = Client()
            assert self.clients[name].post(self.invitation, {"nickname": name}).status_code == 302
        for name in (LATECOMER, OFFLINE, DOUBTER):
            workers = "allow" if name == OFFLINE else "block"
            phone = self.phones[name] = self.new_page(
                SMALL_PHONE, reduced_motion="reduce", service_workers=workers
            )
            phone.goto(self.invitation)
            phone.get_by_label("Your name").fill(name)
            tap(phone, "Join and enter")
            expect(phone.get_by_role("button", name="I’m here")).to_be_visible()

    def bring_in_the_spreadsheet(self):
        page = self.page
        page.goto(self.club.get_absolute_url())
        tap(page, "Organise the club", "Bring in results")
        page.locator("[type=file]").set_input_files(spreadsheet())
        tap(page, "Preview")
        expect(page.get_by_text("30 members:")).to_be_visible()
        with page.expect_response(re.compile("season=")):
            page.get_by_label("Which season?").select_option(label=self.season.name)
        tap(page, "Store it")
        expect(page.locator("#season-table")).to_contain_text("carried in")

    def open_the_door(self):
        self.page.goto(self.club.get_absolute_url())
        tap(self.page, "Run the night")
        for name in OTHERS:
            self.clients[name].post(f"{self.hall.get_absolute_url()}here/")
        for name in (OFFLINE, DOUBTER):
            tap(self.phones[name], "I’m here")
        for name in ("Ann", *LISTED):
            self.page.get_by_label(name, exact=True).check()
        expect(self.page.get_by_text("Who is here: 29 of 30")).to_be_visible()

    def seat(self, game):
        tap(self.page, f"Seat game {game}")
        expect(self.page.get_by_role("heading", name=f"Game {game} of 3")).to_be_visible()

    def play(self, game, name):
        """That player's table, and its scores: one went out, and ties are likely."""
        table = self.hall.tables.get(game=game, seats__entrant__player__in=self.players([name]))
        names = [seat.entrant.player.name for seat in table.seats.all()]
        scores = [0, *self.random.choices(range(10, 60, 10), k=len(names) - 1)]
        return table, self.scores.setdefault(table.pk, dict(zip(names, scores, strict=True)))

    def players(self, names):
        return [member.player for member in self.club.members.all() if member.player.name in names]

    def send(self, table, scores):
        """From a member at the table, or from Ann if none has a client."""
        client = self.clients[next((name for name in scores if name in OTHERS), "Ann")]
        url = f"{self.hall.get_absolute_url()}results/{table.seating}/"
        boxes = re.findall(r'<input name="(score-[^"]+)"[^>]* data-name="([^"]+)"', client.get(url).text)
        assert client.post(url, {box: scores[name] for box, name in boxes}).status_code == 302

    def send_the_rest(self, game):
        for table in self.hall.tables.filter(game=game):
            if table.pk not in self.scores:
                self.send(*self.play(game, table.seats.first().entrant.player.name))

    def game_with_a_latecomer(self):
        self.seat(1)
        late = self.phones[LATECOMER]
        late.goto(f"{self.hall.get_absolute_url()}here/")
        tap(late, "I’m here")
        tap(self.page, "Seat at table")
        expect(late.get_by_text("You’re at table")).to_be_visible()
        _, scores = self.play(1, "Ann")
        self.page.locator("#own").get_by_role("link", name="Enter the result").click()
        type_scores(self.page, scores)
        tap(self.page, "Send the result")
        expect(self.page.get_by_role("heading", name="7 tables owe a result")).to_be_visible()
        self.send_the_rest(1)
        self.page.reload()

    def game_with_no_signal(self):
        self.page.locator("#roll summary").click()
        self.page.get_by_label(LEAVER).uncheck()
        self.seat(2)
        phone, (table, scores) = self.phones[OFFLINE], self.play(2, OFFLINE)
        expect(phone.locator(f"#own-{table.seating}")).to_be_visible()
        phone.wait_for_function("""() => {
            caches.match("/scorepad/", { ignoreVary: true }).then((page) => (window.stored = page));
            return window.stored && navigator.serviceWorker.controller;
        }""")
        phone.context.set_offline(True)
        tap(phone, "Scorepad", "Score round 1")
        for name, score in scores.items():
            phone.get_by_label(f"Points for {name}").fill(str(score))
            phone.keyboard.press("Enter")
        tap(phone, "Send the result")
        phone.reload()
        expect(phone.locator("#outbox")).to_contain_text("Not sent yet")
        self.send_the_rest(2)
        self.page.reload()
        expect(self.page.get_by_role("heading", name="1 table owes a result")).to_be_visible()
        phone.context.set_offline(False)
        expect(self.page.get_by_role("heading", name="Every result is in")).to_be_visible()

    def game_with_a_dispute(self):
        self.seat(3)
        phone, (table, scores) = self.phones[DOUBTER], self.play(3, DOUBTER)
        phone.locator(f"#own-{table.seating}").get_by_role("link", name="Enter the result").click()
        type_scores(phone, scores)
        self.send(table, dict(zip(scores, reversed(scores.values()), strict=True)))
        tap(phone, "Send the result")
        expect(self.page.locator(".dispute")).to_contain_text(f"{DOUBTER} sent a different result")
        expect(phone.locator("#event-live")).to_be_visible()
        expect(phone.locator("#outbox")).to_contain_text("gone to the organisers")
        tap(self.page, "Accept theirs")
        expect(self.page.locator(".dispute")).to_have_count(0)
        self.send_the_rest(3)

    def correct_a_table(self):
        table, scores = self.play(1, LATECOMER)
        scores[min(scores, key=scores.get)] = 75
        self.page.goto(self.hall.get_absolute_url())
        expect(self.page.locator("#podium")).to_be_visible()
        tap(self.page, "Organise this event", "Correct or void a result", "Game 1")
        self.page.locator(f'a[href*="/tables/{table.pk}/correct/"]').click()
        type_scores(self.page, scores)
        self.page.locator("[name=reason]").fill("A joker was under the box")
        tap(self.page, "Correct the result")
        expect(self.page.locator(f"#table-{table.pk}")).to_be_in_viewport()
        self.phones[LATECOMER].goto(self.hall.get_absolute_url())
        expect(self.phones[LATECOMER].get_by_text("A joker was under the box").first).to_be_visible()

    def play_online(self):
        """Returns each table's scores. Bots choose the moves, which are stored as the players' own."""
        # On the hall night's day, so that no quarter can end between the two.
        event = make_event(self.club, starts_at=self.hall.starts_at + timedelta(hours=1), games=1, timer=600)
        url = event.get_absolute_url()
        for client in self.clients.values():
            client.post(f"{url}enter/")
        for phone in self.phones.values():
            phone.goto(url)
            tap(phone, "Enter")
            expect(phone.locator("#choices")).to_be_visible()
        self.page.goto(url)
        tap(self.page, "Organise this event")
        self.page.get_by_text("Start now").click()
        tap(self.page, "Start the event")
        for phone in self.phones.values():
            expect(phone.locator("#table[data-me]")).to_be_visible(timeout=60_000)
        wait_until(lambda: event.tables.exclude(match=None).count() == 5, 60, "the deal")
        for table in event.tables.all():
            live.play_out(table.match)
        expect(self.phones[DOUBTER].locator("#podium")).to_be_visible(timeout=60_000)
        return [{sat.name: sat.score for sat in one.match.participants.all()} for one in event.tables.all()]


@pytest.mark.long
def test_a_season_from_a_spreadsheet_a_hall_night_and_an_online_night(server, new_page, ann):
    secretary = Secretary(new_page, ann)
    secretary.found_the_club()
    secretary.invite_the_rest()
    secretary.bring_in_the_spreadsheet()
    secretary.open_the_door()
    secretary.game_with_a_latecomer()
    secretary.game_with_no_signal()
    secretary.game_with_a_dispute()
    secretary.correct_a_table()
    online = secretary.play_online()

    hall = secretary.scores.values()
    assert Counter(name for table in hall for name in table) == dict.fromkeys(EVERYONE, 3) | {LEAVER: 1}
    assert sorted(name for table in online for name in table) == sorted(set(EVERYONE) - set(LISTED))
    nights = season_points(hall, games=3), season_points(online, games=1)
    expected = {name: sum(WEEKS[name]) + sum(night.get(name, 0) for night in nights) for name in EVERYONE}

    phone = secretary.phones[DOUBTER]
    expect(phone.get_by_text("gone to the organisers")).to_have_count(0)
    tap(phone, "The season’s table")
    rows = phone.locator(".season-table tbody tr:not(.nights)")
    expect(rows).to_have_count(30)
    names, points = rows.locator("th bdi").all_inner_texts(), rows.locator("td:last-child").all_inner_texts()
    assert dict(zip(names, map(int, points), strict=True)) == expected
    assert list(map(int, points)) == sorted(expected.values(), reverse=True)
    file = secretary.clients["Ann"].get(f"{secretary.season.get_absolute_url()}standings.csv")
    assert {row["player"]: int(row["points"]) for row in read_csv(file)} == expected
