"""Reads a reason's sentence, and checks each claim in it against the engine and the record.

It uses nothing from the coach or the bots. A sentence with a fact that no claim covers fails.
"""

import re
from collections import Counter
from itertools import chain

from games.engine import DRAW, IllegalMove, Power, apply, play, view_of
from games.engine.cards import RANK, SUIT, SUITS, without
from games.engine.events import Drew, MissedCall, RoundEnded, Skipped, TookPenalty
from games.text.cards import SUIT_NAMES, card_name, rank_name

WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
PARTS = {
    "<n>": rf"(\d+|none|a|{'|'.join(WORDS)})",
    "<suit>": "(club|diamond|heart|spade)s?",
    "<rank>": r"(\d+|Jack|Queen|King|Ace|Joker)",
    "<card>": r"(\w+ of \w+s)",
    "<hidden>": "of the cards that you can't see",
}
A_FACT = rf"\d|\b({'|'.join(WORDS[1:])}|WHO|club|diamond|heart|spade|Jack|Queen|King|Ace|Joker)s?\b"
HOSTILE = r"stop|safer|harder|makes them|skips|away from|asks? them|must then|passes the penalty|would give"
CLAIMS = {}


def claim(pattern):
    for part, meaning in PARTS.items():
        pattern = pattern.replace(part, meaning)
    return lambda test: CLAIMS.setdefault(pattern, test)


def number(word):
    return {"none": 0, "a": 1}.get(word, WORDS.index(word) if word in WORDS else word.isdigit() and int(word))


def letter(suit):
    return suit[0].upper()


class Scene:
    """The position before `steps[at]`, and after each of two moves there."""

    def __init__(self, steps, at, move, other, reason):
        self.steps, self.at, self.move, self.other = steps, at, move, other
        self.who, self.shown_by = reason["about"], reason["shown_by"]
        self.before, self.seat = steps[at].before, steps[at].seat
        self.rules, self.hand = self.before.rules, self.before.hands[self.seat]
        self.after, self.happened = apply(self.before, move)
        self.instead = apply(self.before, other)[0]
        self.kept, self.kept_instead = without(self.hand, move.cards), without(self.hand, other.cards)
        others = (hand for seat, hand in enumerate(self.before.hands) if seat != self.seat)
        self.hidden = [*chain(*others), *self.before.stock]
        self.neighbour = (self.seat + self.before.direction) % len(self.before.hands)
        self.partner = (self.seat + 2) % 4 if self.rules.partners else None
        self.aside = None

    @property
    def about_partner(self):
        return self.who is not None and self.who == self.partner

    def suit_suits_us(self, suit, wanted):
        """Whether only the better move gives a partner what they want, or an opponent what they don't."""
        left = [state.suit == letter(suit) for state in (self.after, self.instead)]
        return left == ([True, False] if wanted == self.about_partner else [False, True])

    def plays_before_us(self):
        turns = [(self.after.turn + n * self.after.direction) % len(self.after.hands) for n in range(12)]
        return turns.index(self.who) < turns.index(self.seat)

    def check(self, text, names):
        assert re.fullmatch(r"[A-Z][^.]+ \w+ [^.]+\.", text), "not one whole sentence"
        assert [seat for seat, name in enumerate(names) if name in text] == [self.who] * (
            self.who is not None
        )
        assert self.who != self.seat
        assert text.startswith("Your partner") == self.about_partner
        assert "your side" not in text or self.rules.partners
        assert bool(self.shown_by) == (" ago" in text)
        if self.who is not None:
            text = text.replace(names[self.who], "WHO")
        assert not (self.about_partner and re.search(HOSTILE, text)), "it is against the partner"
        text = re.sub(rf"(?i){self._phrase(self.move, self.other)}", "MOVE", text)
        text = re.sub(rf"(?i){self._phrase(self.other, self.move)}|the other play", "OTHER", text)
        if aside := re.search(r", not counting (\w+)s", text):
            assert aside[1] == rank_name(self.rules.wild)
            self.aside, text = self.rules.wild, text.replace(aside[0], "")
        unread, used = list(text), set()
        for pattern, test in CLAIMS.items():
            if found := re.search(pattern, text):
                assert test(self, *found.groups()), f"untrue: {found[0]}"
                unread[found.start() : found.end()] = " " * len(found[0])
                used.add(pattern)
        assert used, "it claims nothing"
        assert not re.search(A_FACT, "".join(unread)), f"unchecked: {''.join(unread)}"
        return used

    def _phrase(self, move, other):
        if not move.cards:
            return {
                "draw": "(^|(?<=and )|(?<=while ))drawing|taking the penalty",
                "pass": "keeping the drawn card",
            }[move.action]
        if move.cards == other.cards and move.suit != other.suit:
            return f"naming {SUIT_NAMES[move.suit]}"
        size = len(move.cards)
        lead = (
            f"the {WORDS[size] if size < len(WORDS) else size}-card play ending on "
            if size > 1
            else "(?<!ending on )"
        )
        return lead + f"the {card_name(move.cards[-1])}"

    def suits(self, hand):
        return Counter(SUIT[card] for card in hand if SUIT[card] and RANK[card] != self.aside)

    def matches(self, hand):
        hand = [card for card in hand if self.suits([card])]
        return sum(
            any(SUIT[card] == SUIT[own] or RANK[card] == RANK[own] for own in hand)
            for card in self.hidden
            if self.suits([card])
        )

    def replies(self, state):
        view = view_of(state, state.turn)._replace(hand=(*self.hidden, "JK"))
        return sum(map(view.may_lead, self.hidden))

    def holds(self, hand, name):
        return [card for card in hand if card_name(card) == name]

    def shown(self, ago):
        """The move that is given as evidence, if it is that player's, from that many of their turns ago."""
        (at,) = self.shown_by
        step = self.steps[at]
        turns = sum(one.seat == self.who and not one.before.drawn for one in self.steps[at + 1 : self.at])
        assert (step.seat, step.before.round, turns + 1) == (self.who, self.before.round, number(ago))
        assert at < self.at
        return step


def taken(state):
    """How many cards the seat on turn gets if it takes the penalty."""
    return next(event.count for event in apply(state, DRAW)[1] if isinstance(event, TookPenalty))


def can_go_out(state, seat):
    """Whether the seat can empty its hand before anyone else moves."""

    def extend(cards):
        suit = SUITS[0] if RANK[cards[-1]] == state.rules.wild else None
        try:
            after, happened = apply(state, play(*cards, suit=suit, call=True))
        except IllegalMove as error:
            if error.reason.name != "POWER_FINISH":
                return False
        else:
            if went_out(happened, seat) or (after.turn == seat and can_go_out(after, seat)):
                return True
        return any(extend((*cards, card)) for card in set(without(state.hands[seat], cards)))

    return any(extend((card,)) for card in set(state.hands[seat]))


def went_out(happened, seat):
    return any(isinstance(event, RoundEnded) and event.winner == seat for event in happened)


def in_suit(scene, hand, count, suit):
    return scene.suits(hand)[letter(suit)] == number(count)


@claim("WHO holds (?:only )?<n> cards?")
def _(s, count):
    return len(s.before.hands[s.who]) == number(count)


@claim("(?:WHO )?drew on <suit> <n> turns? ago")
def _(s, suit, ago):
    step = s.shown(ago)
    since = [one for one in s.steps[step.at : s.at] if one.seat == s.who and not one.before.drawn]
    played = [SUIT[card] for one in since for card in one.move.cards]
    drew = any(isinstance(event, Drew) for event in step.happened)
    avoided = not s.about_partner or s.suit_suits_us(suit, wanted=False)
    return drew and step.before.suit == letter(suit) and letter(suit) not in played and avoided


@claim("(?:WHO )?named <suit> <n> turns? ago")
def _(s, suit, ago):
    return s.shown(ago).move.suit == letter(suit) and s.suit_suits_us(suit, wanted=True)


@claim("switched to <suit> <n> turns? ago")
def _(s, suit, ago):
    step = s.shown(ago)
    switched = step.before.suit != step.after.suit == letter(suit)
    return switched and not step.before.drawn and s.suit_suits_us(suit, wanted=True)


@claim("(?:it is safer|it helps them) to leave play in <suit>")
def _(s, suit):
    return s.after.suit == letter(suit) != s.instead.suit and s.plays_before_us()


@claim("MOVE leaves play in that suit")
def _(s):
    return s.after.suit == s.steps[s.shown_by[0]].after.suit and s.plays_before_us()


@claim("MOVE gives them the turn")
def _(s):
    return s.after.turn == s.who


@claim("OTHER would skip them too")
def _(s):
    ours, theirs = (
        any(isinstance(event, Skipped) and s.who in event.skipped for event in apply(s.before, move)[1])
        for move in (s.move, s.other)
    )
    return theirs and not ours


@claim("the penalty from OTHER could be passed on to them: <n> <hidden> would do it")
def _(s, count):
    def passes_on(card):
        hands = tuple(
            (card, "JK") if seat == s.instead.turn else hand for seat, hand in enumerate(s.instead.hands)
        )
        try:
            after = apply(s.instead._replace(hands=hands), play(card, call=True))[0]
        except IllegalMove:
            return False
        return after.turn == s.who and after.penalty > s.instead.penalty

    return s.instead.penalty and not s.after.penalty and sum(map(passes_on, s.hidden)) == number(count) > 0


@claim("(?:MOVE asks|so asking|it is safer to ask) them for <suit>")
def _(s, suit):
    return (s.after.turn, s.after.suit, s.after.penalty) == (s.who, letter(suit), 0)


@claim("MOVE makes them (answer it or )?take <n>")
def _(s, may_answer, count):
    return (s.after.turn, taken(s.after), bool(s.replies(s.after))) == (
        s.who,
        number(count),
        bool(may_answer),
    )


@claim("MOVE skips (?:them|WHO)")
def _(s):
    return any(isinstance(event, Skipped) and s.who in event.skipped for event in s.happened)


@claim("MOVE turns play away from them")
def _(s):
    return s.after.direction != s.before.direction and s.neighbour == s.who != s.after.turn


@claim("OTHER would give them the turn|would be next after OTHER")
def _(s):
    return s.instead.turn == s.who != s.after.turn


@claim("to a hand of <n>")
def _(s, count):
    longer = len(s.before.hands[s.after.turn]) == number(count) > len(s.before.hands[s.who])
    return longer and s.after.turn != s.partner


@claim("must then follow MOVE, as <n> <hidden> would")
def _(s, count):
    return (s.after.turn, s.replies(s.after)) == (s.who, number(count))


@claim("MOVE is harder for (?:WHO|them) to follow: <n> <hidden> would go on it, and <n> on OTHER")
def _(s, count, against):
    return s.after.turn == s.who and s.replies(s.after) == number(count) < number(against) == s.replies(
        s.instead
    )


@claim("MOVE passes the penalty to WHO")
def _(s):
    return s.after.turn == s.who and s.after.penalty > s.before.penalty > 0


@claim("MOVE blocks the penalty")
def _(s):
    return s.before.penalty and not s.after.penalty


@claim("saves you from taking <n>")
def _(s, count):
    return s.other == DRAW and taken(s.before) == number(count)


@claim("MOVE empties your hand, so (you|your side) wins? the round")
def _(s, winner):
    return went_out(s.happened, s.seat) and (winner == "your side") == s.rules.partners


@claim("MOVE gives you another turn")
def _(s):
    return s.after.turn == s.seat


@claim("you can then go out")
def _(s):
    return can_go_out(s.after, s.seat)


@claim("you can shed your (Joker|\\w+ of \\w+s) too")
def _(s, card):
    return s.holds(view_of(s.after, s.seat).playable, card)


@claim("takes you (?:back )?down to <n> cards?")
def _(s, count):
    return len(s.kept) == number(count) < len(s.kept_instead)


@claim("A play that leaves you <n> cards? needs a call, or you must take <n>")
def _(s, left, count):
    missed = MissedCall(s.seat, number(count)) in apply(s.before, s.other._replace(call=False))[1]
    return missed and len(s.kept_instead) == number(left) and not s.steps[s.at].move.call


@claim("can't go out on a power card at this table, and OTHER would leave you nothing else")
def _(s):
    powers = [all(map(s.rules.power.get, hand)) for hand in (s.kept, s.kept_instead)]
    return not s.rules.power_finish and powers == [False, True]


USES = {
    "nothing else fits": {Power.WILD},
    "fits any suit": {Power.JOKER},
    "pass on a penalty": {Power.TAKE},
    "block a penalty": {Power.BLOCK},
    "skip someone": {Power.SKIP},
    "turn play away": {Power.REVERSE},
    "will give you another turn": {Power.AGAIN, Power.SKIP, Power.REVERSE},
    "lead several": {Power.DUMP, Power.RUN},
}


@claim(rf"MOVE saves your <rank>.*({'|'.join(USES)})")
def _(s, rank, use):
    kept, instead = (
        [card for card in hand if rank_name(RANK[card]) == rank] for hand in (s.kept, s.kept_instead)
    )
    return len(kept) > len(instead) and s.rules.power[kept[0]] in USES[use]


@claim("MOVE leaves your <rank> as your last card")
def _(s, rank):
    return (
        [RANK[card] for card in s.kept] == [s.rules.wild]
        and rank == rank_name(s.rules.wild)
        and s.rules.power_finish
    )


@claim("MOVE (?:keeps|leaves) your <card> for later")
def _(s, card):
    return s.holds(s.kept, card) and s.holds(s.other.cards, card)


@claim("may bring you an? <rank>( or a Joker)?: <n> <hidden>")
def _(s, rank, joker, count):
    wanted = [rank, "Joker" if joker else rank]
    found = sum(rank_name(RANK[card]) in wanted for card in s.hidden)
    return s.move == DRAW and rank == rank_name(s.rules.wild) and found == number(count) > 0


@claim("MOVE leaves play in <suit>")
def _(s, suit):
    return s.after.suit == letter(suit)


@claim("your longest suit.*: you would hold <n> <suit>")
def _(s, count, suit):
    return all(held < number(count) for one, held in s.suits(s.kept).items() if one != letter(suit))


@claim("you would hold <n> <suit>")
def _(s, count, suit):
    return in_suit(s, s.kept, count, suit)


@claim("MOVE leaves you <n> <suit> to follow with, where OTHER leaves <n> <suit>")
def _(s, count, suit, against, other):
    left = (s.after.suit, s.instead.suit) == (letter(suit), letter(other))
    more = number(count) > number(against)
    return left and more and in_suit(s, s.kept, count, suit) and in_suit(s, s.kept_instead, against, other)


@claim("MOVE is the last of your <suit>")
def _(s, suit):
    return (s.suits(s.hand)[letter(suit)], s.suits(s.kept)[letter(suit)]) == (1, 0)


@claim("MOVE keeps your pair of <rank>s")
def _(s, rank):
    kept, instead = (
        {card for card in hand if rank_name(RANK[card]) == rank} for hand in (s.kept, s.kept_instead)
    )
    return len(kept) == 2 > len(instead)


@claim("MOVE leaves you more ways to follow: your hand would match <n> <hidden>, against <n> after OTHER")
def _(s, count, against):
    return s.matches(s.kept) == number(count) > number(against) == s.matches(s.kept_instead)


@claim("Your <card> is easier to play later: it matches <n> <hidden>, and MOVE only <n>")
def _(s, card, count, against):
    return s.matches(s.holds(s.kept, card)) == number(count) > number(against) == s.matches(s.move.cards)


@claim("your <card> for later, and it matches <n> <hidden>")
def _(s, card, count):
    return s.matches(s.holds(s.kept, card)) == number(count)


@claim("MOVE leaves <n> points? (?:in your hand to count )?against (you|your side), where OTHER leaves <n>")
def _(s, count, whom, against):
    assert (whom == "your side") == s.rules.partners
    kept, instead = (sum(s.rules.points[card] for card in hand) for hand in (s.kept, s.kept_instead))
    stops = len(s.before.hands[s.neighbour]) <= 2 and (s.after.penalty or s.after.turn != s.neighbour)
    only_the_win_counts = (s.rules.end_by, s.rules.end_at) == ("rounds", 1) and (
        len(s.before.hands) == 2 or s.rules.partners
    )
    return kept == number(count) < number(against) == instead and not stops and not only_the_win_counts


@claim("MOVE is the only card that you can play")
def _(s):
    return view_of(s.before, s.seat).playable == s.move.cards


@claim("You hold nothing that answers the (penalty)|No card in your hand fits")
def _(s, penalty):
    view = view_of(s.before, s.seat)
    return not view._replace(hand=s.hand * 2).playable and bool(penalty) == bool(view.penalty)


@claim("You can't go out on an? <rank> at this table")
def _(s, rank):
    view = view_of(s.before, s.seat)
    fits = view._replace(hand=s.hand * 2).playable
    return fits and not view.playable and [rank_name(RANK[card]) for card in s.hand] == [rank]
