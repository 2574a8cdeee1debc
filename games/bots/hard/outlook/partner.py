"""What a choice does for the seat's partner."""

from games.bots.hard.cardsets import CardSet
from games.bots.hard.choices import Choice
from games.bots.hard.outlook.scales import Numbers, hand_size, leaning
from games.bots.hard.reading import Reading
from games.engine import Power

NO_PARTNER: Numbers = (0,) * 32


def partner_numbers(reading: Reading, choice: Choice, hand: CardSet, target: int) -> Numbers:
    """`target` is the next opponent to play."""
    partner, sets, counts = reading.partner, reading.sets, reading.view.counts
    if partner is None:
        return NO_PARTNER
    odds, guess, tells = reading.odds(partner), reading.guess(partner), reading.tells[partner]
    count, is_next = counts[partner], choice.turn == partner
    suit, following = sets.suit[choice.suit], sets.fitting(choice.top, choice.suit)
    suited, follows = odds.holds(suit), odds.holds(following)
    chose, left = leaning(tells, choice.suit)
    # An opponent who adds to a penalty passes it on to the partner.
    answers = sets.fitting(choice.top, choice.suit, choice.penalty) if choice.penalty else 0
    passed_on = reading.odds(target).holds(answers & (sets.power[Power.TAKE] | sets.power[Power.JOKER]))
    far = reading.opponent_from(target + choice.direction, choice.direction)
    return (
        1,
        *hand_size(count),
        count < len(choice.hand),
        1 / min(count, len(choice.hand)),
        is_next,
        suited,
        guess.holds(suit),
        suited / count,
        odds.expects(suit) / count,
        max([odds.holds(cards) for cards in sets.suit.values()]) - suited,
        follows,
        guess.holds(following),
        follows * (count == 1),
        follows * is_next / count,
        chose,
        chose / count,
        left,
        left / count,
        tells.chose is not None and tells.named,
        tells.chose is not None and hand & sets.suit[tells.chose] > 0,
        passed_on,
        passed_on / count,
        odds.holds(answers),
        odds.holds(sets.all & ~sets.plain),
        tells.bluffs,
        tells.high_first,
        reading.guess(far).holds(following),
        reading.odds(far).holds(following) * (counts[far] == 1),
    )
