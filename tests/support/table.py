"""Setting a live match up, and playing it in a browser."""

from hashlib import sha256
from itertools import count

from playwright.sync_api import expect

from games import engine
from games.live import api
from games.live.play import log
from games.live.play.position import Actor


def seed_where(wanted, players=2, *, start=0, **options):
    """The first seed whose deal `wanted(state)` likes. For a rare deal, `start` the search where it ends."""
    rules = engine.Rules.from_options({"preset": "durban", **options})
    for number in count(start):
        seed = sha256(b"%d" % number).hexdigest()
        if wanted(engine.start(rules, players, seed)):
            return seed


def position_of(match):
    """The position that the stored log gives."""
    return log.catch_up(log.terms_of(match, list(match.participants.all()))).position


def make_moves(match, *moves):
    """Store moves as if whoever was on turn had sent each."""

    def decide(change):
        for move in moves:
            change.move(change.position.state.turn, change.position.moves, move)

    api._submit(match, decide)


def play_until(match, wanted):
    """Let bots choose for everyone until `wanted(position)` holds."""

    def decide(change):
        while not wanted(change.position):
            assert not change.position.over, "the match ended first"
            change.step(Actor.PLAYER)

    api._submit(match, decide)


def draw_until(match, cards):
    """The first seat only draws, until it is on turn with that many cards. The rest feed the stock."""

    def decide(change):
        while (state := change.position.state).drawn or state.turn != 0 or len(state.hands[0]) < cards:
            view = change.position.view(state.turn)
            hoards = state.turn == 0 or len(view.hand) < 5
            if hoards and (view.can_draw or view.can_pass):
                change.move(state.turn, change.position.moves, "pass" if state.drawn else "draw")
            else:
                change.step(Actor.PLAYER)

    api._submit(match, decide)


def sit(new_page, match, player=None, **options):
    """A browser at the match's table, once its socket is live."""
    page = new_page(player=player, **{"reduced_motion": "reduce", **options})
    page.goto(match.room.get_absolute_url())
    expect_live(page)
    return page


def expect_live(page):
    expect(page.locator("html")).to_have_attribute("data-connection", "live")


def expect_version(page, moves):
    expect(page.locator("#status")).to_have_attribute("data-version", str(moves))


def card(page, name):
    return page.locator(f'#hand button[data-card="{name}"]').first


def hand_of(page):
    return page.eval_on_selector_all("#hand button", "cards => cards.map(card => card.dataset.card)")


def middle_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def moves_of(page, match):
    """All that the page's taps have led to. The answer to a later message proves that none is on its way."""
    said = page.locator("#announcer p", has_text="Eish!")
    before = said.count()
    page.locator("[data-reaction]", has_text="Eish!").dispatch_event("click")
    expect(said).to_have_count(before + 1)
    return [entry.payload for entry in match.entries.filter(kind="move")]


def take_turn(page):
    """One move, as a careful beginner would make it. Returns once the table has taken it."""
    before = page.get_attribute("#status", "data-version")
    playable = page.locator("#hand button[data-playable]")
    if playable.count():
        if page.locator('[data-action="call"].due').count():
            page.click('[data-action="call"]')
        playable.first.click()
        if page.is_visible("#picker"):
            page.click("#play-picked")
        if page.is_visible("#chooser"):
            page.click('[data-suit="H"]')
    else:
        page.click('[data-action="draw"]')
    expect(page.locator("#status")).not_to_have_attribute("data-version", before)


def play_to_the_end(*pages):
    """These people take their turns until the match is over."""
    by_seat = {page.get_attribute("#table", "data-me"): page for page in pages}
    next_turn = """([seats, after]) => {
        const { phase, turn, version } = document.querySelector("#status").dataset;
        return (phase === "over" || (seats.includes(turn) && version > after)) && [turn, Number(version)];
    }"""
    version = -1
    while True:
        turn, version = pages[0].wait_for_function(next_turn, arg=[list(by_seat), version]).json_value()
        if turn is None:
            return
        expect_version(by_seat[turn], version)
        take_turn(by_seat[turn])


def play_by_script(*pages):
    """As `play_to_the_end`, much quicker: a script in each page presses the controls, and waits for none
    of them to stand still."""
    script = """() => {
        const step = () => {
            const press = (control) => document.querySelector(control)?.click();
            const { myTurn, phase } = document.querySelector("#status").dataset;
            if (phase === "over") return document.removeEventListener("htmx:wsAfterMessage", step);
            press("#continue:not([hidden])");
            if (myTurn === undefined) return;
            press('[data-action="call"].due');
            press(document.querySelector("#hand [data-playable]") ? "#hand [data-playable]" : "#draw");
            press("#picker:not([hidden]) #play-picked");
            press("#chooser:not([hidden]) [data-suit]");
        };
        document.addEventListener("htmx:wsAfterMessage", step);
        step();
    }"""
    for page in pages:
        page.evaluate(script)
    expect(pages[0].locator("#status")).to_have_attribute("data-phase", "over", timeout=180_000)


def holding(*cards, players=2, **options):
    """A seed that deals the first seat these cards, the first of which it may lead."""

    def wanted(state):
        return set(cards) <= set(state.hands[0]) and cards[0] in engine.view_of(state, 0).playable

    return seed_where(wanted, players, **options)
