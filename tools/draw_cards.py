"""Draws the card faces into static/img/. After changing a face: `uv run python -m tools.draw_cards`.

Each sheet is a grid, a rank a column and a suit a row, with the Joker in the last column. cards.css picks a
face by its place in the grid. Ranks are strokes, not text, since an image cannot use the page's fonts.
"""

from pathlib import Path

from games.engine.cards import RANKS, SUITS
from tools.draw_courts import COURTS

WIDTH, HEIGHT = 100, 140
GOLD, INK, RED, TEAL = "#d99a1f", "#14262e", "#c8282b", "#0f6b70"
SHEETS = {
    "cards.svg": {"C": INK, "D": RED, "H": RED, "S": INK},
    "cards-four-colour.svg": {"C": "#157a35", "D": "#1659c4", "H": RED, "S": INK},
}

# Each fits a box of 20 units around the origin.
SUIT_SHAPES = {
    "C": "M0-10a4.7 4.7 0 0 1 3.9 7.3A4.7 4.7 0 1 1 1.2 3.9Q1.5 8 4 10H-4Q-1.5 8-1.2 3.9"
    "A4.7 4.7 0 1 1-3.9-2.7 4.7 4.7 0 0 1 0-10z",
    "D": "M0-10.5Q3.5-4.5 8.5 0 3.5 4.5 0 10.5-3.5 4.5-8.5 0-3.5-4.5 0-10.5z",
    "H": "M0 9.5C-3 5-10 1-10-4.2c0-6 8-7.3 10-1.3 2-6 10-4.7 10 1.3C10 1 3 5 0 9.5z",
    "S": "M0-10.5C3-6 9.5-3 9.5 2c0 4.8-6 5.8-8.4 2.2Q1.5 8 4 10H-4Q-1.5 8-1.1 4.2"
    "C-3.5 7.8-9.5 6.8-9.5 2-9.5-3-3-6 0-10.5z",
}

# Each fits a box 26 wide and 38 high.
RANK_STROKES = {
    "2": "M2 10C3-3 24-2 24 10 24 20 6 27 2 38H25",
    "3": "M3 1H23L11 15C28 14 29 38 12 38Q5 38 2 33",
    "4": "M19 38V1L0 28H26",
    "5": "M23 1H6L4 17C14 12 25 16 25 26 25 39 8 42 2 33",
    "6": "M17 1 3.5 20.5A11.3 11.3 0 1 0 9 16",
    "7": "M1 1H25L9 38",
    "8": "M13 17a8.2 8.2 0 1 1 .1 0 10.7 10.7 0 1 1-.2 0z",
    "9": "M9 38 22.5 18.5A11.3 11.3 0 1 0 17 23",
    "10": "M-1 4 3 1V38M15 10a9 9 0 0 1 18 0V29a9 9 0 0 1-18 0z",
    "J": "M10 1H21V27C21 41 4 41 2 30",
    "Q": "M0 14a13 13 0 0 1 26 0V24a13 13 0 0 1-26 0zM15 27 26 40",
    "K": "M2 1V38M23 1 2 24M11 16 25 38",
    "A": "M0 38 13 1 26 38M5 28H21",
}

# Pips keep to the right, clear of the strip that shows in a fan. Columns are -1, 0, 1; rows run from 0 to 1.
_SIDES_OF_TWO = [(column, row) for column in (-1, 1) for row in (0, 1)]
_SIDES_OF_THREE = [*_SIDES_OF_TWO, (-1, 0.5), (1, 0.5)]
_SIDES_OF_FOUR = [(column, row / 3) for column in (-1, 1) for row in range(4)]
PIPS: dict[str, list[tuple[int, float]]] = {
    "2": [(0, 0.1), (0, 0.9)],
    "3": [(0, 0), (0, 0.5), (0, 1)],
    "4": [*_SIDES_OF_TWO],
    "5": [*_SIDES_OF_TWO, (0, 0.5)],
    "6": [*_SIDES_OF_THREE],
    "7": [*_SIDES_OF_THREE, (0, 0.25)],
    "8": [*_SIDES_OF_THREE, (0, 0.25), (0, 0.75)],
    "9": [*_SIDES_OF_FOUR, (0, 0.5)],
    "10": [*_SIDES_OF_FOUR, (0, 1 / 6), (0, 5 / 6)],
}
PANEL_X = 70

ARCH = "M-26 134V32a26 26 0 0 1 52 0V134z"
PANEL = (
    f'<path d="{ARCH}" transform="translate({PANEL_X})" fill="{GOLD}" fill-opacity=".13" stroke="{GOLD}"/>'
)
STAR = "M0-10 2.9-3.9 9.5-3.1 4.7 1.5 5.9 8.1 0 4.9-5.9 8.1-4.7 1.5-9.5-3.1-2.9-3.9z"


def pip(suit: str, x: float, y: float, scale: float) -> str:
    return f'<use href="#{suit}" transform="translate({x:.0f} {y:.0f})scale({scale})"/>'


def face(rank: str, suit: str, colour: str) -> str:
    parts = [f'<use href="#r{rank}" stroke="{colour}"/>', pip(suit, 23, 70, 1.5)]
    if rank in PIPS:
        scale = 1.3 if rank in ("2", "3") else 0.85
        parts += [pip(suit, PANEL_X + 3 + 12 * column, 22 + 96 * row, scale) for column, row in PIPS[rank]]
    elif court := COURTS.get(rank + suit):
        framed = f'<g clip-path="url(#arch)">{court}</g><path d="{ARCH}" fill="none" stroke="{GOLD}"/>'
        parts.append(f'<g color="{colour}" transform="translate({PANEL_X})">{framed}</g>')
    else:
        parts += [PANEL, pip(suit, PANEL_X, 76, 2.1)]
    return f'<g fill="{colour}">{"".join(parts)}</g>'


def joker() -> str:
    stars = "".join(
        f'<path d="{STAR}" fill="{fill}" transform="translate(24 {y})scale({scale})"/>'
        for y, scale, fill in ((30, 2.1, "#7a2f9e"), (68, 1.3, GOLD))
    )
    hat = (
        f'<path d="M-13 14C-13 2-15-4-20-3-16-14-5-10 0 14z" fill="{TEAL}"/>'
        f'<path d="M13 14C13 2 15-4 20-3 16-14 5-10 0 14z" fill="{RED}"/>'
        '<path d="M-8 14Q-7-12 0-24 7-12 8 14z" fill="#7a2f9e"/>'
        f'<g fill="{GOLD}"><circle cy="-27" r="3.5"/><circle cx="-18" cy="2" r="3"/>'
        '<circle cx="18" cy="2" r="3"/><rect x="-15" y="13" width="30" height="6" rx="3"/></g>'
    )
    return f'{stars}{PANEL}<g transform="translate({PANEL_X} 78)">{hat}</g>'


def sheet(colours: dict[str, str]) -> str:
    shapes = [f'<path id="{suit}" d="{shape}"/>' for suit, shape in SUIT_SHAPES.items()]
    shapes += [
        f'<path id="r{rank}" d="{strokes}" transform="translate(10 10)" fill="none" stroke-width="7.5" '
        'stroke-linecap="round" stroke-linejoin="round"/>'
        for rank, strokes in RANK_STROKES.items()
    ]
    shapes.append(f'<clipPath id="arch"><path d="{ARCH}"/></clipPath>')
    faces = {
        (column, row): face(rank, suit, colours[suit])
        for row, suit in enumerate(SUITS)
        for column, rank in enumerate(RANKS)
    } | {(len(RANKS), 0): joker()}
    cells = [f'<g transform="translate({x * WIDTH} {y * HEIGHT})">{art}</g>' for (x, y), art in faces.items()]
    box = f"0 0 {WIDTH * (len(RANKS) + 1)} {HEIGHT * len(SUITS)}"
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" preserveAspectRatio="none">'
    return "\n".join([head, "<defs>", *shapes, "</defs>", *cells, "</svg>\n"])


if __name__ == "__main__":
    for name, colours in SHEETS.items():
        (Path(__file__).parent.parent / "static" / "img" / name).write_text(sheet(colours))
