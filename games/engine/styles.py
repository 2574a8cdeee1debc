"""The named rulesets. Each is stored as its preset plus its options."""

from dataclasses import replace
from typing import Any

from games.engine.rules import CLASSIC, DURBAN, PRESETS, Rules

MZANSI = replace(
    DURBAN,
    skip="7",
    reverse="J",
    ace_block="off",
    wild_block=True,
    joker_amount=6,
    joker_stacking="joker",
    play_drawn=False,
    calls=False,
    power_finish=False,
)
MAU_MAU = replace(
    CLASSIC,
    deck=32,
    wild="J",
    wild_on_wild=False,
    wild_points=20,
    take="7",
    stacking="add",
    skip="8",
    draw_limit=1,
    must_play=False,
    calls=True,
    call_from=1,
    end_at=100,
)
STYLES = {**PRESETS, "mzansi": MZANSI, "mau-mau": MAU_MAU}


def style_of(rules: Rules) -> str:
    """The named ruleset, on the same preset, from which these rules differ least."""
    related = (name for name, style in STYLES.items() if style.preset == rules.preset)
    return min(related, key=lambda name: len(rules.changes(STYLES[name])))


def house_rules(rules: Rules) -> dict[str, Any]:
    """The options that differ from the nearest named ruleset."""
    return rules.changes(STYLES[style_of(rules)])
