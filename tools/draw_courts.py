"""The twelve courts, as people of Durban. tools/draw_cards.py puts each in the arch of its card.

A figure is centred on x = 0 and runs from y = 6 to 134, with its eyes at y = 64. ROBE is the suit's colour.
"""

from tools.draw_colours import BLUE, GOLD, GREEN, INK, IVORY, ORANGE, PINK, PURPLE, RED, TEAL, WHITE
from tools.draw_shapes import beads, both, dots, drawing, fill, line, oval

ROBE = "currentColor"
DARK, BROWN, TAN, FAIR = "#8a5232", "#a5683f", "#c68a58", "#ecb78c"
SAND, SEA, DUSK, LEAF = "#f7dc9c", "#a9dcd8", "#f9c3ab", "#cbe3ae"

SMILE = fill(WHITE, "M-5.5 74H5.5Q4 79 0 79T-5.5 74z")
LIPS = fill("#9c1830", "M-5 75Q-2 72.5 0 74 2 72.5 5 75 0 81-5 75z")
SHADES = both(fill(INK, "M0 61H13V64Q12 69 7 69T1 63z"))


def person(skin: str) -> str:
    return (
        fill(ROBE, "M-30 136V104Q-28 95-7 91H7Q28 95 30 104V136z")
        + fill(skin, "M-6 78H6L7 92Q0 100-7 92z")
        + line("#0003", 3, "M-4.5 83Q0 86 4.5 83")
        + dots(skin, 6, (-14, 66), (14, 66))
        + oval(skin, 0, 65, 14, 18)
        + dots(INK, 3.4, (-6, 64), (6, 64))
        + line(INK, 1.3, "M-9.5 59.5q3-2 6-.5M9.5 59.5q-3-2-6-.5")
        + line("#0006", 1.3, "M-2.5 70q2.5 2 5 0")
    )


def collar(*colours: str) -> str:
    """Rows of beads, from the neck outwards."""
    return "".join(
        beads(colour, 4, f"M{-9 - 4 * row} {92 + row}Q0 {106 + 10 * row} {9 + 4 * row} {92 + row}")
        for row, colour in enumerate(colours)
    )


_FIGURES = {
    # A ricksha puller, in horns and beadwork.
    "KS": (
        DUSK,
        fill(RED, "M0 50-15 22-6 25 0 9 6 25 15 22z"),
        both(
            fill(WHITE, "M8 50Q31 44 22 17 21 37 6 39z"),
            line(GOLD, 4, "M17 52V82"),
            beads(TEAL, 4, "M17 56V84", 8),
        ),
        person(DARK),
        fill(TEAL, "M-17 56V42Q0 30 17 42V56z"),
        line(GOLD, 2.2, "M-15 52l5-8 5 8 5-8 5 8 5-8 5 8"),
        dots(GOLD, 9, (0, 31)),
        SMILE,
        collar(WHITE, GOLD, RED),
        line(SEA, 3, "M-28 130l7-8 7 8 7-8 7 8 7-8 7 8 7-8 7 8"),
    ),
    # The harbour's pilot.
    "KH": (
        SEA,
        person(FAIR),
        fill(WHITE, "M-14 66Q-17 92 0 99 17 92 14 66 11 74 0 71-11 74-14 66z"),
        line(INK, 1.4, "M-4 78q4 3 8 0"),
        fill(WHITE, "M-15 49-23 36Q0 22 23 36L15 49z"),
        fill(INK, "M-15 46H15L18 56Q0 60-18 56z"),
        line(GOLD, 2, "M-14 50H14M0 32V42M-5 38q5 8 10 0M-3 34h6"),
        both(line(GOLD, 5, "M15 96 26 100"), dots(GOLD, 4.5, (8, 109), (8, 118), (8, 127))),
    ),
    # A spice merchant of Victoria Street.
    "KD": (
        SEA,
        person(TAN),
        fill(ORANGE, "M-15 61Q-27 42-12 33 0 25 12 33 27 42 15 61 6 57 0 50-6 57-15 61z"),
        line("#a8480c", 1.3, "M0 50Q8 40 17 38M-3 46Q-10 39-17 38M5 54Q12 48 20 47M-5 54Q-12 48-20 47"),
        fill(WHITE, "M0 42Q-8 24 5 14 2 24 5 30z"),
        dots(TEAL, 7, (0, 43)),
        both(fill(INK, "M0 71Q6 70 9 73 12 73 13 69 15 80 0 75z")),
        line(GOLD, 3, "M-8 93 0 103 8 93"),
        fill(ORANGE, "M-20 122Q-9 98 0 122z"),
        fill(GOLD, "M-2 122Q9 100 20 122z"),
        fill(IVORY, "M-23 121H23Q20 133 0 133T-23 121z"),
    ),
    # A maskandi guitarist.
    "KC": (
        SAND,
        oval(INK, 0, 50, 14, 12),
        person(DARK),
        fill("#e9e4da", "M-14 68Q-13 90 0 91 13 90 14 68 10 74 0 72-10 74-14 68z"),
        fill(INK, "M-5 76H5Q0 83-5 76z"),
        both(fill(RED, "M2 48Q0 26 12 17 14 36 6 48z")),
        fill(WHITE, "M0 48Q-9 28 0 12 9 28 0 48z"),
        line(ORANGE, 9, "M-13 51Q0 46 13 51"),
        dots(INK, 2.6, (-13, 51), (-7, 47), (-3, 51), (3, 47), (8, 51), (13, 49)),
        dots(ORANGE, 30, (-13, 128)),
        dots(ORANGE, 21, (-2, 117)),
        line(IVORY, 5, "M-3 118 24 91"),
        dots(INK, 9, (-6, 121)),
    ),
    # In an isicholo, the flared hat.
    "QS": (
        SAND,
        person(DARK),
        fill(RED, "M-13 55Q-14 40-25 31 0 22 25 31 14 40 13 55z"),
        oval("#8f1a20", 0, 31, 25, 5),
        line(WHITE, 6, "M-12 53Q0 49 12 53"),
        beads(TEAL, 3.4, "M-12 53Q0 49 12 53", 4.8),
        line(GOLD, 1.8, "M-14 40l4.7 5 4.6-5 4.7 5 4.7-5 4.6 5 4.7-5"),
        dots(WHITE, 7, (-16, 72), (16, 72)),
        LIPS,
        collar(WHITE, RED, GOLD, SEA, WHITE),
    ),
    # In a sari and a garland of marigolds.
    "QH": (
        LEAF,
        fill(ROBE, "M-28 110Q-27 30 0 30T28 110z"),
        line(GOLD, 3, "M-21 100Q-24 38 0 38T21 100"),
        oval(INK, 0, 64, 18, 23),
        person(TAN),
        both(fill(INK, "M0 45V49Q7 58 15 60 16 45 0 45z"), fill(GOLD, "M15 69l4 10h-8z")),
        line(GOLD, 2, "M0 42V51"),
        dots(RED, 3.2, (0, 58)),
        LIPS,
        beads(ORANGE, 8, "M-13 94Q-14 126 0 126T13 94", 7),
        beads(GOLD, 4, "M-13 94Q-14 126 0 126T13 94", 7),
    ),
    # In a doek of shweshwe.
    "QD": (
        SAND,
        person(BROWN),
        fill(BLUE, "M3 34Q-18 34-14 18 0 17 3 34 4 14 17 21 20 33 3 34z"),
        fill(TEAL, "M-15 62Q-27 34 0 31 27 34 15 62 10 52 0 51T-15 62z"),
        line(GOLD, 2, "M-17 51Q-5 37 15 37"),
        beads(WHITE, 2, "M-16 43Q-8 34 3 34M-8 48Q6 39 18 44M9 49l7 3M-9 23l7 7M13 24l-5 5", 4),
        both(line(GOLD, 2, "M15 69a5.5 5.5 0 1 0 .1 0")),
        LIPS,
        line(GOLD, 4, "M-9 92Q0 106 9 92"),
        beads(WHITE, 3, "M-24 108H26M-20 116H26M-24 124H26M-20 132H26", 8),
    ),
    # Dressed for the July races, with a strelitzia in her hat.
    "QC": (
        DUSK,
        oval("#4a2a1c", 0, 69, 20, 19),
        person(TAN),
        fill(ORANGE, "M4 38-9 17 2 28 1 11 8 28 14 15 11 38z"),
        fill(BLUE, "M6 38 22 24 13 40z"),
        fill(PURPLE, "M-26 59Q-22 50-14 47-14 33-1 32 11 32 13 42 22 40 27 44 8 60-26 59z"),
        line(GOLD, 3, "M-13 47Q0 47 12 42"),
        LIPS,
        collar(WHITE, WHITE),
        fill(PINK, "M6 133-11 118Q6 102 23 118z"),
        line(PURPLE, 1, "M6 133-3 113M6 133V110M6 133 15 113"),
    ),
    # A surfer of North Beach.
    "JS": (
        SEA,
        fill(ORANGE, "M0 110Q-5 40 11 13 29 40 26 110z"),
        line(IVORY, 2.5, "M11 17 14 100"),
        oval(GOLD, 0, 62, 19, 22),
        person(FAIR),
        fill(GOLD, "M-16 64Q-19 40 0 42 19 40 16 64L11 52 6 56 3 50-4 56-6 51z"),
        line(WHITE, 2, "M-11 69h5M6 69h5"),
        SMILE,
        line(SEA, 3, "M-28 114q7-8 14 0t14 0 14 0 14 0M-28 124q7-8 14 0t14 0 14 0 14 0"),
    ),
    # A lifeguard.
    "JH": (
        SEA,
        line(INK, 1.5, "M-19 100V22"),
        fill(RED, "M-18 22H8V29H-18z"),
        fill(GOLD, "M-18 29H8V36H-18z"),
        person(BROWN),
        fill(GOLD, "M-15 57Q-15 41 0 41T15 57Q0 52-15 57z"),
        fill(RED, "M-6 54V42Q0 40 6 42V54z"),
        SHADES,
        SMILE,
        line(WHITE, 8, "M0 106a14 14 0 1 0 .1 0"),
        line(GOLD, 4, "M-8 107-6 111M8 107 6 111M-16 125l4-1M16 125l-4-1"),
    ),
    # A pantsula dancer, in his spoti.
    "JD": (
        LEAF,
        person(DARK),
        fill(GOLD, "M-22 60-15 48-13 34Q0 29 12 33L15 46 23 56Q0 53-22 60z"),
        line(TEAL, 4, "M-13 47Q0 43 13 45"),
        SMILE,
        line("#fff6", 2.5, "M-20 98V134M-9 104V134M9 104V134M20 98V134M-28 111H28M-28 123H28"),
        both(fill(WHITE, "M7 89 15 94 9 106 0 98z")),
        dots(GOLD, 3.5, (0, 108), (0, 117), (0, 126), (15, 70)),
    ),
    # A fisherman at the sardine run.
    "JC": (
        SAND,
        line(INK, 1.4, "M22 104Q26 34 4 15"),
        person(TAN),
        fill(GREEN, "M-14 52Q-15 33 0 33T14 52z"),
        dots(ORANGE, 9, (0, 30)),
        line(ORANGE, 7, "M-13 53Q0 49 13 53"),
        fill("#0003", "M-14 68Q-11 84 0 83 11 84 14 68 0 76-14 68z"),
        SMILE,
        fill("#cfe6ee", "M-23 116Q-8 101 13 114L22 107V125L13 118Q-8 131-23 116z"),
        line(BLUE, 2, "M-9 115H10"),
        dots(INK, 3, (-16, 115)),
    ),
}

COURTS = {
    card: drawing(fill(sky, "M-30 0H30V140H-30z"), *shapes) for card, (sky, *shapes) in _FIGURES.items()
}
