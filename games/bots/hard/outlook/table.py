"""What is the same whichever choice is made: the rules, the round so far, and the match."""

from games.bots.hard.choices import PATIENCE
from games.bots.hard.outlook.scales import Numbers
from games.bots.hard.reading import Reading
from games.bots.hard.stakes import usual_scores, worth
from games.engine import Power


def table_numbers(reading: Reading) -> Numbers:
    return _rules(reading) + _round(reading) + _match(reading)


def _rules(reading: Reading) -> Numbers:
    rules = reading.view.rules
    return (
        rules.must_play,
        ((rules.draw_limit or 5) - 1) / 4,
        not rules.power_finish,
        not rules.wild_on_wild,
        rules.take_amount / 2 if rules.take else 0,
        rules.ace_block == "any",
        rules.ace_block == "suit",
        rules.same_rank,
        rules.deck == 32,
        len(reading.others) == 1,
        1 / len(reading.others),
        not rules.play_drawn,
        rules.wild_block,
        rules.joker_amount / 5 if rules.jokers else 0,
        rules.joker_stacking != "off",
        rules.skip is not None,
        len(reading.others) == 2,
    )


def _round(reading: Reading) -> Numbers:
    view, unseen, power = reading.view, reading.unseen, reading.sets.power
    counts, pile = [view.counts[other] for other in reading.opponents], reading.sets.of(view.discards)
    going_out = usual_scores(view.rules, view.scores, reading.seat)
    return (
        min(view.stock, 40) / 30,
        view.stock < 5,
        min((unseen & power[Power.WILD]).bit_count(), 8) / 4,
        min((unseen & power[Power.JOKER]).bit_count(), 4) / 2,
        min((unseen & power[Power.TAKE]).bit_count(), 8) / 4,
        min((unseen & power[Power.BLOCK]).bit_count(), 8) / 4,
        1 / min(counts),
        min(sum(counts) / len(counts), 20) / 8,
        view.rules.end_by == "rounds" and view.round == view.rules.end_at,
        worth(view.rules, view.round, going_out, reading.seat),
        min(len(view.history) / PATIENCE, 1),
        min(len(view.discards), 45) / 30,
        min(view.stock + len(view.discards), 12) / 12,
        min((pile & power[Power.JOKER]).bit_count(), 4) / 2,
        min((pile & power[Power.BLOCK]).bit_count(), 8) / 4,
        min((unseen & power[Power.SKIP]).bit_count(), 8) / 4,
        view.stock / unseen.bit_count(),
    )


def _match(reading: Reading) -> Numbers:
    """How near the seat and its worst-placed opponent are to the score that ends the match."""
    rules, scores = reading.view.rules, reading.view.scores
    if rules.end_by != "points":
        return 0, 0, 0
    highest = max([scores[other] for other in reading.opponents])
    return 1, *[1 - min(rules.end_at - score, 100) / 100 for score in (scores[reading.seat], highest)]
