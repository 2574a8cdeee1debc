"""The chances of what an opponent holds."""

from math import comb

from games.bots.hard.cardsets import CardSet


class Odds:
    """Assumes that each card in the hand is equally likely to be any of its unseen candidates."""

    def __init__(self, hand: list[CardSet], unseen: CardSet) -> None:
        self._groups: list[tuple[CardSet, int, int]] = []
        self._held: dict[CardSet, float] = {}
        for maybe in dict.fromkeys(hand):
            pool, count = maybe & unseen, hand.count(maybe)
            if pool.bit_count() < count:  # our inference was wrong
                pool = unseen
            self._groups.append((pool, count, comb(pool.bit_count(), count)))

    def holds(self, cards: CardSet) -> float:
        """The chance of at least one of these cards."""
        if not cards:
            return 0.0
        if cards not in self._held:
            none = 1.0
            for pool, count, hands in self._groups:
                none *= comb((pool & ~cards).bit_count(), count) / hands
            self._held[cards] = 1 - none
        return self._held[cards]

    def expects(self, cards: CardSet) -> float:
        """How many of these cards, on average."""
        total = 0.0
        for pool, count, _ in self._groups:
            total += count * (pool & cards).bit_count() / pool.bit_count()
        return total
