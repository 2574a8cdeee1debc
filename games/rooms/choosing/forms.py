"""Reading a Setup from a form. Players and staff use the same one."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms

from games.bots import LEVELS
from games.engine import DURBAN, PRESETS, Rules
from games.engine.rules import PLAYERS
from games.engine.sides import PARTNERS_SEATS
from games.models import Room
from games.rooms.choosing.fields import FormWithDefaults, as_text, choice
from games.rooms.choosing.rules_form import NAMED_RULESETS, Ruleset, RulesetForm, RulesForm
from games.rooms.choosing.setup import TABLE_SETTINGS, BadSetup, Setup
from games.rooms.matchmaking.quick import SIZES
from games.text.options import length, solo_match


def level_choice() -> forms.Field:
    return forms.ChoiceField(
        label="Bots",
        choices=[(level, level.title()) for level in LEVELS],
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": "A bot is easy, normal or hard."},
    )


class PartnersSwitch(FormWithDefaults):
    """For a form that also has a `size`. templates/rooms/partners_switch.html shows it."""

    partners = choice("partners", (False, True))
    partners_seats = PARTNERS_SEATS

    def complete(self, sent: dict[str, Any]) -> dict[str, Any]:
        """With no JavaScript, the switch has not set the seats. Set them, unless others were just chosen."""
        data = super().complete(sent)
        if data["partners"] == as_text(True) and data["size"] == self.initial["size"]:
            data["size"] = as_text(PARTNERS_SEATS)
        return data


class SetupForm(PartnersSwitch, RulesForm):
    """The rules and their table. Its `setup` is set once it is valid."""

    setup: Setup

    size = choice("size", PLAYERS, forms.RadioSelect)
    timer = choice("timer", [*Room.Timer.values, None], forms.RadioSelect)
    public = choice("public", (False, True), forms.RadioSelect)

    def __init__(self, *args: Any, start_from: Setup, **kwargs: Any) -> None:
        table = {name: as_text(getattr(start_from, name)) for name in TABLE_SETTINGS}
        partners = as_text(start_from.rules.partners)
        kwargs["initial"] = {**(kwargs.get("initial") or {}), **table, "partners": partners}
        super().__init__(*args, rules=start_from.rules, **kwargs)

    def clean(self) -> dict[str, Any]:
        values = super().clean()
        if values.keys() >= {*TABLE_SETTINGS, "partners"}:
            try:
                # The table is checked even if the rules are bad, so that one try shows every fault.
                rules = replace(DURBAN if self.errors else self.rules, partners=values["partners"])
                self.setup = Setup(rules, **{name: values[name] for name in TABLE_SETTINGS})
            except BadSetup as error:
                self.blame(error)
        return values


_LENGTHS = {
    f"{end_at}-{end_by}": {"end_by": end_by, "end_at": end_at}
    for end_by, targets in (("rounds", (1, 3, 5)), ("points", (50, 100, 200)))
    for end_at in targets
}


def _with_length(rules: Rules, key: str) -> Rules:
    return Rules.from_options({**rules.options(), **_LENGTHS.get(key, {})})


class PlayNowForm(PartnersSwitch, RulesetForm):
    """A match against bots. A field that is not sent takes its value from `last`, the previous choice."""

    setup: Setup

    size = choice("size", PLAYERS)
    length = forms.ChoiceField(
        required=False,
        choices=[("", "The usual"), *((key, length(_with_length(Rules(), key))) for key in _LENGTHS)],
    )
    level = level_choice()

    def __init__(
        self,
        data: Mapping[str, Any] | None = None,
        last: Mapping[str, str] | None = None,
        saved: Mapping[str, Ruleset] | None = None,
    ) -> None:
        usual = {"preset": "durban", "partners": "false", "size": "4", "length": "", "level": "normal"}
        initial = {**usual, **(last or {})}
        # Saved rules may have been deleted since.
        if initial["preset"] not in {**NAMED_RULESETS, **(saved or {})}:
            initial["preset"] = "durban"
        super().__init__(data, auto_id="solo-%s", initial=initial, saved=saved)

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if not self.errors:
            rules = _with_length(self.rules_of[values["preset"]], values["length"])
            try:
                self.setup = Setup(replace(rules, partners=values["partners"]), values["size"], None)
            except BadSetup as error:
                self.blame(error)
        return values

    def chosen(self) -> dict[str, str]:
        """The fields of a valid form, to start from next time."""
        return {name: as_text(self.cleaned_data[name]) for name in self.fields}

    def usual_match(self) -> str:
        """A line that says what Play now deals if the form is left alone."""
        start = self.initial
        ruleset = self.rulesets[start["preset"]]
        rules = _with_length(ruleset.rules, start["length"])
        other_length = None if rules == ruleset.rules else rules
        bots, partners = int(start["size"]) - 1, start["partners"] == as_text(True)
        return solo_match(ruleset.name, other_length, bots, start["level"], partners=partners)


class QuickMatchForm(FormWithDefaults):
    preset = choice("preset", PRESETS, forms.RadioSelect)
    size = choice("size", SIZES, forms.RadioSelect)

    def __init__(self, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(data, auto_id="quick-%s", initial={"preset": "durban", "size": "2"})


class LevelForm(FormWithDefaults):
    level = level_choice()

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data, initial={"level": "normal"})
