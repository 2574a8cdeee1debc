"""Draws each bot as the thing that it is named after: `uv run python -m tools.draw_bots`.

A face is centred on x = 0 and runs from y = 0 to 48. Its first colour is the background, which the page
clips to a circle. Easy bots smile, normal ones stare and hard ones glare.
"""

from pathlib import Path

from tools.draw_colours import BLUE, GOLD, GREEN, INK, IVORY, ORANGE, PINK, PURPLE, RED, TEAL, WHITE
from tools.draw_shapes import beads, both, dots, drawing, fill, line, oval

CRUST, TOAST, BROWN, GREY, SLATE = "#e9b160", "#b9742e", "#7b4628", "#b4bcc0", "#55636e"
LIME, SKY, NAVY, PLUM, RUST, SAND = "#9bd35a", "#8fd3e8", "#27407c", "#8c3560", "#b9502c", "#ecd29a"
SQUARE = "M-24 0H24V48H-24z"


def smile(y: float, colour: str = INK) -> str:
    return dots(colour, 3.6, (-5, y), (5, y)) + line(colour, 1.7, f"M-3 {y + 4}q3 3 6 0")


def stare(y: float, *across: float, white: str = WHITE) -> str:
    eyes = [(x, y) for x in across]
    return dots(white, 7, *eyes) + dots(INK, 3.6, *eyes)


def eye(x: float, y: float, white: str = WHITE) -> str:
    """One glaring eye, whose inner corner is at that point."""
    return fill(white, f"M{x} {y}l8-4q0 7-8 4z") + dots(INK, 2.8, (x + 4.6, y - 0.6))


def glare(y: float, white: str = WHITE) -> str:
    return both(eye(2, y, white))


FACES = {
    "Samoosa": (
        TEAL,
        line(CRUST, 5, "M0 9 16 35H-16z"),
        fill(CRUST, "M0 9 16 35H-16z"),
        beads(TOAST, 2, "M-15 35H16", 5),
        smile(25),
    ),
    "Koeksister": (
        PLUM,
        line(TOAST, 13, "M-4 11 4 17M-4 31 4 38"),
        line(CRUST, 11, "M5 10-5 18M5 31-5 38"),
        oval(CRUST, 0, 24, 12, 8),
        smile(22),
    ),
    "Vetkoek": (
        BLUE,
        oval(TOAST, 0, 31, 16, 8),
        beads(BROWN, 6, "M-14 30Q0 36 15 30", 4),
        fill(CRUST, "M-17 28Q-17 10 0 10T17 28Q0 33-17 28z"),
        smile(20),
    ),
    "Mielie": (
        PURPLE,
        oval("#ffd84d", 0, 23, 10, 18),
        beads(ORANGE, 2, "M-4 10H5M-6 14H7", 4),
        both(fill(LIME, "M0 45Q18 42 17 22 8 29 0 40z")),
        smile(21),
    ),
    "Rusk": (
        GREEN,
        fill(TOAST, "M-11 36V12Q0 3 11 12V36z"),
        fill(SAND, "M-9 36V14Q0 8 9 14V36z"),
        smile(19),
        line(IVORY, 3, "M14 34q9 3 0 8"),
        fill(IVORY, "M-15 31H15Q15 48 0 48T-15 31z"),
    ),
    "Litchi": (
        NAVY,
        dots("#e8506a", 30, (0, 26)),
        beads("#e8506a", 4, "M0 11a15 15 0 1 0 .1 0"),
        oval(IVORY, 0, 27, 11, 10),
        fill(LIME, "M0 11Q3 1 14 6 10 14 0 11z"),
        smile(25),
    ),
    "Roti": (
        RUST,
        oval(SAND, 0, 24, 18, 17),
        dots(TOAST, 4, (-10, 15), (12, 28), (-5, 36)),
        dots(TOAST, 2.4, (4, 11), (10, 16), (-13, 27), (6, 35)),
        smile(22),
    ),
    "Chutney": (
        SKY,
        fill(RUST, "M-6 11H6V14Q13 16 13 22V41H-13V22Q-13 16-6 14z"),
        line(GREEN, 5, "M-6 9H6"),
        fill(IVORY, "M-13 22H13V36H-13z"),
        smile(26),
    ),
    "Pawpaw": (
        "#1d5c45",
        fill(LIME, "M0 5Q8 5 10 17 24 42 0 43-24 42-10 17-8 5 0 5z"),
        fill(ORANGE, "M0 8Q6 8 8 18 20 40 0 40-20 40-8 18-6 8 0 8z"),
        dots(INK, 2.6, (0, 34), (-4, 33), (4, 33), (-2, 37), (2, 37)),
        smile(22),
    ),
    "Biltong": (
        SAND,
        line(SLATE, 2, "M0 12V7q5-3 1-6"),
        fill("#7a2622", "M-9 11 8 9Q14 26 8 42L-7 43Q-14 28-9 11z"),
        line(IVORY, 2, "M9 12Q13 26 8 40"),
        dots(GOLD, 1.8, (-4, 15), (3, 35), (-4, 38)),
        smile(23, IVORY),
    ),
    "Naartjie": (
        "#2c7d8f",
        oval(ORANGE, 0, 27, 17, 14),
        fill(LIME, "M0 14Q-3 3-13 8-9 16 0 14 4 5 11 9 8 15 0 14z"),
        dots(GOLD, 4, (-10, 30), (10, 30)),
        smile(25),
    ),
    "Breyani": (
        "#5b4aa0",
        oval(GOLD, 0, 24, 16, 13),
        line(WHITE, 2, "M-9 18l3-2M4 14l3 2M9 21h3M-2 21l2-1"),
        dots(GREEN, 4, (-1, 12), (3, 10)),
        fill(IVORY, "M-19 25H19Q17 42 0 42T-19 25z"),
        smile(30),
    ),
    "Hadeda": (
        SAND,
        fill(SLATE, "M-19 48Q-10 36-15 22-15 9-4 10 7 12 4 24 -1 34 5 48z"),
        line(INK, 4, "M3 19Q16 21 18 35"),
        line(RED, 2, "M3 17 12 21"),
        line(WHITE, 1.5, "M-11 25l8-1"),
        oval(PURPLE, -9, 44, 8, 6),
        stare(17, -4),
    ),
    "Vervet": (
        GREEN,
        dots(GREY, 9, (-16, 22), (16, 22)),
        oval(GREY, 0, 25, 15, 17),
        oval(WHITE, 0, 26, 13, 12),
        fill(INK, "M-10 18H10Q11 28 6 30 6 38 0 38T-6 30Q-11 28-10 18z"),
        stare(23, -5, 5, white=GOLD),
        line(GREY, 1.4, "M-3 33q3 2 6 0"),
    ),
    "Gecko": (
        PLUM,
        fill(LIME, "M-8 48V36Q-19 32-15 20 0 9 15 20 19 32 8 36V48z"),
        dots(LIME, 12, (-10, 17), (10, 17)),
        stare(17, -10, 10, white=GOLD),
        line(INK, 1.5, "M-10 28Q0 35 10 28"),
        line(PINK, 3, "M3 33v3"),
        dots(GREEN, 2.5, (0, 19), (-3, 41), (3, 44)),
    ),
    "Duiker": (
        TEAL,
        both(fill(CRUST, "M6 19Q10 7 20 10 20 21 9 23z"), line(INK, 2.6, "M4 15 5 7")),
        fill(TOAST, "M0 13Q13 13 11 25L4 41H-4L-11 25Q-13 13 0 13z"),
        line(BROWN, 3, "M0 14V36"),
        dots(INK, 6, (0, 38)),
        stare(24, -6, 6),
    ),
    "Mynah": (
        SKY,
        fill(BROWN, "M-17 48-13 30H8L12 48z"),
        oval(INK, -3, 23, 13, 14),
        fill(GOLD, "M8 19 21 25 8 28zM3 17-10 22 2 25z"),
        stare(21, 1),
    ),
    "Loerie": (
        GOLD,
        fill(PURPLE, "M-16 26Q-20 3-2 5 9 6 9 20z"),
        fill(GREEN, "M-16 48Q-11 36-14 25-10 14 2 16 13 20 8 32L11 48z"),
        fill(INK, "M8 21Q17 21 17 29L8 29z"),
        oval(RED, -10, 45, 8, 7),
        stare(23, 1, white="#ff6a55"),
    ),
    "Sardine": (
        NAVY,
        fill("#dcebf0", "M20 24Q4 6-13 22L-21 15V33L-13 26Q4 42 20 24z"),
        fill("#4d9fd0", "M14 18Q2 9-13 22z"),
        dots(NAVY, 2, (2, 24), (-3, 24), (-8, 24)),
        dots(SKY, 3, (13, 10), (8, 6)),
        stare(23, 11),
    ),
    "Dassie": (
        SKY,
        dots(BROWN, 9, (-12, 14), (12, 14)),
        fill("#a5805a", "M-19 48Q-20 11 0 11T19 48z"),
        oval(SAND, 0, 32, 8, 6),
        dots(INK, 5, (0, 29)),
        line(WHITE, 2, "M-2 36v3M2 36v3"),
        stare(22, -7, 7),
    ),
    "Weaver": (
        "#1d5c45",
        fill("#ffd84d", "M-16 48Q-19 9 0 9T16 48z"),
        fill(INK, "M-12 19H12Q10 33 0 39-10 33-12 19z"),
        fill(GREY, "M-4 26H4L0 34z"),
        line(LIME, 1.6, "M-16 35Q0 27 19 33"),
        stare(22, -6, 6, white="#ff6a55"),
    ),
    "Pelican": (
        BLUE,
        fill(WHITE, "M-18 48Q-8 34-15 20-16 8-6 8 3 9 2 20-3 34 1 48z"),
        fill(GOLD, "M-2 18 21 23Q14 38-3 29z"),
        line(ORANGE, 3, "M-1 18 20 22v2"),
        stare(15, -6, white=PINK),
    ),
    "Nyala": (
        SAND,
        both(line(INK, 2.6, "M4 17Q13 11 8 4"), fill(RUST, "M7 21Q14 13 21 18 17 26 8 25z")),
        fill(SLATE, "M0 15Q12 15 10 27L4 44H-4L-10 27Q-12 15 0 15z"),
        line(WHITE, 2, "M-5 30 0 33 5 30"),
        dots(INK, 6, (0, 41)),
        stare(24, -5, 5),
    ),
    "Mongoose": (
        RUST,
        fill(TOAST, "M-11 48-9 30H9L11 48z"),
        line(BROWN, 2, "M-9 41H9M-10 46H10"),
        dots(BROWN, 7, (-13, 17), (13, 17)),
        fill(SAND, "M0 10Q15 10 14 22L0 37-14 22Q-15 10 0 10z"),
        dots(PLUM, 5, (0, 34)),
        stare(21, -6, 6),
    ),
    "Mamba": (
        GOLD,
        line(SLATE, 12, "M0 24Q16 40-6 48"),
        line(RED, 1.5, "M0 32v6l-3 3m3-3 3 3"),
        fill("#2b363d", "M0 8Q14 8 14 19L6 33H-6L-14 19Q-14 8 0 8z"),
        both(fill(WHITE, "M2 31h4l-1 7z")),
        glare(21, LIME),
    ),
    "Leopard": (
        "#1d5c45",
        dots(TOAST, 10, (-13, 12), (13, 12)),
        oval(GOLD, 0, 25, 16, 15),
        oval(IVORY, 0, 33, 7, 6),
        fill(INK, "M-4 29H4L0 34z"),
        both(dots(INK, 2.6, (2.5, 14), (8, 15), (13, 25), (11, 30))),
        glare(23),
    ),
    "Orca": (
        SKY,
        fill(INK, "M-20 48Q-22 20-5 15L1 2 6 15Q22 20 20 48z"),
        fill(WHITE, "M-16 48Q-17 36-12 33 0 38 12 33 17 36 16 48z"),
        both(oval(WHITE, 13, 23, 2.4, 3.5)),
        line(INK, 1.5, "M-8 40Q0 44 8 40"),
        glare(29),
    ),
    "Bergwind": (
        RUST,
        fill(BROWN, "M-24 48-12 34-4 41 8 32 24 48z"),
        dots(SAND, 17, (-9, 22), (0, 16), (8, 22), (0, 24)),
        glare(20),
        dots(INK, 4, (2, 27)),
        line(IVORY, 1.7, "M7 28H18q4-3 0-5M6 32H15q4 3 0 5"),
    ),
    "Cyclone": (
        "#3a3f66",
        line(GREY, 7, "M-14 12H14M-12 18H12M-8 24H10"),
        line(IVORY, 4, "M-4 31H8M-3 37H3M-5 42h2"),
        glare(19, GOLD),
    ),
    "Marlin": (
        SKY,
        fill(PURPLE, "M-20 33Q-22 10 1 11L0 22z"),
        fill(NAVY, "M-22 44Q-14 19 8 18L22 9 11 23Q6 40-14 48z"),
        fill(WHITE, "M11 23Q6 40-14 48L-17 46Q-6 30 11 23z"),
        eye(-4, 26),
    ),
    "Barracuda": (
        TEAL,
        fill(GREY, "M-24 15Q0 9 19 23L3 27 21 28Q2 41-24 34z"),
        fill(INK, "M19 23-3 27 20 30z"),
        line(WHITE, 1.3, "M2 26l2 3 2-4 2 4 2-4 2 4 2-5 2 5"),
        line(SLATE, 2, "M-18 16l-1 8M-13 15l-1 8M-8 16l-1 6"),
        eye(-3, 21, GOLD),
    ),
    "Caracal": (
        NAVY,
        both(fill(INK, "M4 17 16 2 15 24z"), fill(SAND, "M7 18 13 11 13 22z")),
        fill("#d98a4a", "M0 14Q16 14 15 28 10 41 0 41T-15 28Q-16 14 0 14z"),
        oval(IVORY, 0, 35, 6, 5),
        fill(INK, "M-3 31H3L0 35z"),
        glare(26, LIME),
    ),
    "Riptide": (
        PINK,
        fill(BLUE, "M-24 48V36Q-17 8 4 8 18 9 18 20 10 17 11 28 13 37 24 36V48z"),
        beads(WHITE, 5, "M-10 14Q4 2 15 13l2 6", 4),
        both(eye(1, 27)),
        line(WHITE, 1.7, "M-5 35q5-3 10 0"),
    ),
    "Boomslang": (
        PURPLE,
        line(BROWN, 4, "M-24 41 24 36"),
        line(GREEN, 7, "M0 26Q-14 34-7 43M5 34l3 9"),
        fill(LIME, "M0 8Q15 8 14 20 9 32 0 32T-14 20Q-15 8 0 8z"),
        line(RED, 1.4, "M0 29v6"),
        line(INK, 1.3, "M-6 27q6 3 12 0"),
        glare(20),
    ),
    "Agulhas": (
        BLUE,
        dots(GOLD, 34, (0, 24)),
        dots(INK, 29, (0, 24)),
        fill(RED, "M0 3 4 18H-4z"),
        fill(IVORY, "M0 45 4 31H-4z"),
        glare(26, SKY),
    ),
    "Ratel": (
        ORANGE,
        fill(INK, "M-19 48Q-20 12 0 12T19 48z"),
        fill(IVORY, "M-18 28Q-19 7 0 7T18 28Q14 17 0 18-14 17-18 28z"),
        oval(SLATE, 0, 34, 7, 5),
        dots(INK, 5, (0, 32)),
        both(fill(WHITE, "M2 38h3l-1 4z")),
        glare(26),
    ),
    "Shongololo": (
        SAND,
        line(INK, 9, "M6 22Q-16 14-14 31-11 43 5 40 14 38 24 42"),
        beads(RUST, 6, "M-6 20Q-16 20-14 31-11 43 5 40 14 38 24 42", 7),
        line(INK, 1.5, "M2 11-1 5M10 11l3-6"),
        dots(RUST, 21, (6, 19)),
        f'<g transform="translate(6)">{smile(17, IVORY)}</g>',
    ),
    "Bluebottle": (
        NAVY,
        line(SKY, 2, "M-8 29q-4 5 0 9t-1 8M0 29q4 5 0 9t1 9M8 29q-3 4 0 8t1 7"),
        beads(PINK, 5, "M-10 14Q0 5 11 14", 4),
        fill(SKY, "M-17 24Q-14 11 1 11T19 20Q14 31 0 31T-17 24z"),
        smile(20),
    ),
    "Rickshaw": (
        TEAL,
        both(line(INK, 4, "M15 31V44"), line(IVORY, 3, "M7 14Q16 13 15 6")),
        fill(RED, "M-14 26Q-14 10 0 10T14 26V37H-14z"),
        beads(GOLD, 3, "M-11 25Q-11 13 0 13T11 25", 4),
        oval(IVORY, 0, 26, 9, 8),
        beads(WHITE, 2.4, "M-11 36H12", 4),
        smile(24),
    ),
    "Bushbaby": (
        PLUM,
        both(oval(GREY, 13, 14, 6, 9), oval(PINK, 13, 14, 3, 6)),
        oval(GREY, 0, 28, 15, 13),
        dots(GOLD, 12, (-7, 26), (7, 26)),
        dots(INK, 6, (-7, 26), (7, 26)),
        fill(INK, "M-2 33H2L0 36z"),
    ),
    "Kingfisher": (
        IVORY,
        fill(BLUE, "M-20 48Q-20 30-15 21L-19 12-11 13-10 7Q8 9 6 26L6 48z"),
        fill(ORANGE, "M-9 48Q-12 30 5 27 11 37 8 48z"),
        fill(RED, "M4 19 23 26 4 27z"),
        stare(20, -3),
    ),
    "Serval": (
        GREEN,
        both(fill(SAND, "M4 17Q9 3 16 7 18 14 14 23z"), fill(BROWN, "M8 16Q11 9 14 10V18z")),
        fill(SAND, "M0 13Q17 14 15 27L3 42H-3L-15 27Q-17 14 0 13z"),
        both(line(INK, 3, "M4 30 6 34")),
        dots(INK, 2.4, (0, 16), (-4, 18), (4, 18), (0, 20)),
        dots(INK, 5, (0, 39)),
        stare(26, -6, 6),
    ),
    "Raggie": (
        BLUE,
        fill(TOAST, "M-21 48Q-19 18 0 7 19 18 21 48z"),
        fill(SAND, "M-17 48Q-16 29 0 27 16 29 17 48z"),
        fill(INK, "M-12 39Q0 26 12 39 0 43-12 39z"),
        line(WHITE, 1.3, "M-9 36l2 4 2-6 3 5 2-6 2 5 3-4 2 6 2-4"),
        glare(23, GOLD),
    ),
    "Zambezi": (
        GOLD,
        fill(SLATE, "M-22 48Q-22 18-5 14L0 2 6 14Q22 18 22 48z"),
        fill(WHITE, "M-19 48Q-18 29 0 29T19 48z"),
        fill(RED, "M-13 41Q0 27 13 41 0 46-13 41z"),
        fill(WHITE, "M-10 37l3 4 2-5 3 4 2-5 2 5 3-4 2 5 3-4Q0 29-10 37z"),
        both(eye(4, 25)),
    ),
}


def sheet() -> str:
    symbols = [
        f'<symbol id="{name}" viewBox="-24 0 48 48">{drawing(fill(behind, SQUARE), *shapes)}</symbol>'
        for name, (behind, *shapes) in FACES.items()
    ]
    return "\n".join(['<svg xmlns="http://www.w3.org/2000/svg">', *symbols, "</svg>\n"])


if __name__ == "__main__":
    (Path(__file__).parent.parent / "static" / "img" / "bots.svg").write_text(sheet())
