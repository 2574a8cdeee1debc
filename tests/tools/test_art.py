from games.bots.names import BOT_NAMES
from tests.support.processes import ROOT
from tools import draw_bots, draw_cards


def test_every_bot_has_a_face_of_its_own():
    assert set(draw_bots.FACES) == BOT_NAMES
    assert len({face[1:] for face in draw_bots.FACES.values()}) == len(BOT_NAMES)


def test_the_pictures_are_what_the_tools_draw():
    drawn = {name: draw_cards.sheet(colours) for name, colours in draw_cards.SHEETS.items()}
    for name, picture in (drawn | {"bots.svg": draw_bots.sheet()}).items():
        assert (ROOT / "static" / "img" / name).read_text() == picture, name
