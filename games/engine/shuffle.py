"""A shuffle that depends on no library's generator, so that a record replays the same for ever (R24, R25)."""

from collections.abc import Sequence
from hashlib import sha256

from games.engine.cards import Card


def seed_hash(seed: str) -> str:
    return sha256(seed.encode()).hexdigest()


def shuffled(cards: Sequence[Card], seed: str, round: int, shuffles: int) -> tuple[Card, ...]:
    prefix = f"{seed}:{round}:{shuffles}:".encode()
    order = sorted(range(len(cards)), key=lambda index: sha256(b"%s%d" % (prefix, index)).digest())
    return tuple(cards[index] for index in order)
