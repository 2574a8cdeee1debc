"""Reading a Setup from a form. Players and staff use the same one."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, cast

from django import forms

from games.bots import LEVELS
from games.engine import PRESETS, BadRules, Rules
from games.engine.rules import END_AT, LENGTH_OPTIONS, OPTION_VALUES, PLAYERS
from games.models import Room
from games.rooms.quick import SIZES
from games.rooms.setup import MOST_SEATS, STYLES, Setup
from games.rooms.wording import SETTINGS, STYLE_NAMES, length, say, style_of

ROYAL_TABLES = ("skip", "reverse", "ace_block", "wild_on_wild")
OTHER_OPTIONS = {
    "The cards": ("deck", "packs", "hand_size"),
    "Jokers": ("jokers", "joker_amount", "joker_stacking"),
    "Power cards": (
        "wild",
        "wild_block",
        "take",
        "take_amount",
        "stacking",
        "again",
        "reverse_again",
        "dump",
        "run",
    ),
    "A turn": ("same_rank", "draw_limit", "play_drawn", "must_play"),
    "Calls": ("calls", "call_from", "call_penalty"),
    "Ending a round": ("power_finish", "wild_points"),
}
_WILD_POINTS = cast(range, OPTION_VALUES["wild_points"])


def as_text(value: object) -> str:
    """A setting's value as a form sends it."""
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def choice(setting: str, values: Iterable[Any], widget: type[forms.Widget] = forms.Select) -> forms.Field:
    by_text = {as_text(value): value for value in values}
    label, help_text = SETTINGS[setting]
    return forms.TypedChoiceField(
        label=label,
        help_text=help_text,
        choices=[(text, say(setting, value)) for text, value in by_text.items()],
        coerce=by_text.__getitem__,
        widget=widget,
        error_messages={"invalid_choice": f"{label}: pick one of the choices shown."},
    )


def level_choice() -> forms.Field:
    return forms.ChoiceField(
        label="Bots",
        choices=[(level, level.title()) for level in LEVELS],
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": "A bot is easy, normal or hard."},
    )


def as_fields(setup: Setup) -> dict[str, str]:
    values = {**setup.values(), "preset": style_of(setup.rules)}
    return {name: as_text(value) for name, value in values.items()}


class FormWithDefaults(forms.Form):
    """A field that is not sent at all keeps its initial value."""

    def __init__(self, data: Mapping[str, Any] | None = None, *args: Any, **kwargs: Any) -> None:
        super().__init__(data, *args, **kwargs)
        if data is not None:
            self.data = self.complete(dict(data.items()))

    def complete(self, sent: dict[str, Any]) -> dict[str, Any]:
        return {**self.initial, **sent}

    def blame(self, error: BadRules) -> None:
        for setting in error.options:
            self.add_error(setting if setting in self.fields else None, str(error))


class SetupForm(FormWithDefaults):
    """Its `setup` is set once it is valid."""

    setup: Setup

    preset = choice("preset", STYLE_NAMES, forms.RadioSelect)
    # The style whose values the option fields were last filled with.
    filled = forms.CharField(widget=forms.HiddenInput, required=False)
    size = choice("size", PLAYERS, forms.RadioSelect)
    end_by = choice("end_by", ("rounds", "points"), forms.RadioSelect)
    end_at = forms.IntegerField(label="Rounds or points")
    timer = choice("timer", [*Room.Timer.values, None], forms.RadioSelect)
    public = choice("public", (False, True), forms.RadioSelect)
    wild_points = forms.IntegerField(
        label=SETTINGS["wild_points"][0],
        help_text=SETTINGS["wild_points"][1],
        min_value=_WILD_POINTS[0],
        max_value=_WILD_POINTS[-1],
    )

    def __init__(self, *args: Any, start_from: Setup, **kwargs: Any) -> None:
        fields = as_fields(start_from)
        kwargs["initial"] = {**fields, "filled": fields["preset"]}
        super().__init__(*args, **kwargs)

    def complete(self, sent: dict[str, Any]) -> dict[str, Any]:
        """If the style changed with no script to refill the options, those left alone follow it here."""
        data = super().complete(sent)
        old, new = STYLES.get(data["filled"]), STYLES.get(data["preset"])
        if old and new and old != new:
            was, now = as_fields(Setup(old)), as_fields(Setup(new))
            shown = "filled" in sent
            for group in (LENGTH_OPTIONS, *([name] for name in OPTION_VALUES if name not in LENGTH_OPTIONS)):
                untouched = shown and all(data[name] == was[name] for name in group)
                data.update({name: now[name] for name in group if untouched or name not in sent})
            data["filled"] = data["preset"]
        return data

    def clean(self) -> dict[str, Any]:
        """The length, the cards and the table are checked apart, so that one round shows each one's fault."""
        values = dict(self.cleaned_data)
        unreadable = bool(self.errors)
        if "end_by" in values and "end_at" in values:
            allowed = END_AT[values["end_by"]]
            if values["end_at"] not in allowed:
                self.add_error("end_at", f"Choose from {allowed[0]} to {allowed[-1]} {values['end_by']}.")
                values["end_at"] = allowed[0]
        if unreadable:
            return self.cleaned_data
        rules = STYLES[values["preset"]]
        try:
            rules = replace(rules, **{name: values[name] for name in (*OPTION_VALUES, "end_at")})
        except BadRules as error:
            self.blame(error)
        try:
            self.setup = Setup(rules, values["size"], values["timer"], values["public"])
        except BadRules as error:
            self.blame(error)
        return self.cleaned_data

    def royal_tables(self) -> list[forms.BoundField]:
        return [self[name] for name in ROYAL_TABLES]

    def other_options(self) -> dict[str, list[forms.BoundField]]:
        return {heading: [self[name] for name in names] for heading, names in OTHER_OPTIONS.items()}

    def other_options_have_errors(self) -> bool:
        return any(name in self.errors for names in OTHER_OPTIONS.values() for name in names)

    def styles(self) -> str:
        """For the form's script: what each style puts in the fields, and how many it seats."""
        return json.dumps(
            {
                name: {
                    "options": {option: as_text(value) for option, value in rules.values().items()},
                    "seats": MOST_SEATS[rules.preset],
                }
                for name, rules in STYLES.items()
            }
        )


SetupForm.declared_fields.update(
    {
        name: choice(name, values)
        for name, values in OPTION_VALUES.items()
        if name not in SetupForm.base_fields
    }
)

_LENGTHS = {
    f"{end_at}-{end_by}": {"end_by": end_by, "end_at": end_at}
    for end_by, targets in (("rounds", (1, 3, 5)), ("points", (50, 100, 200)))
    for end_at in targets
}


def _with_length(rules: Rules, key: str) -> Rules:
    return Rules.from_options({**rules.options(), **_LENGTHS.get(key, {})})


class PlayNowForm(FormWithDefaults):
    setup: Setup

    preset = choice("preset", STYLE_NAMES, forms.RadioSelect)
    size = choice("size", PLAYERS)
    size.widget.choices = [
        *((size, size) for size in PLAYERS if size <= MOST_SEATS["durban"]),
        ("Classic only", [(size, size) for size in PLAYERS if size > MOST_SEATS["durban"]]),
    ]
    length = forms.ChoiceField(
        required=False,
        choices=[("", "The usual"), *((key, length(_with_length(Rules(), key))) for key in _LENGTHS)],
    )
    level = level_choice()

    def __init__(self, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(
            data, auto_id="solo-%s", initial={"preset": "durban", "size": "4", "level": "normal"}
        )

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if not self.errors:
            try:
                self.setup = Setup(
                    _with_length(STYLES[values["preset"]], values["length"]), values["size"], None
                )
            except BadRules as error:
                self.blame(error)
        return values


class QuickMatchForm(FormWithDefaults):
    preset = choice("preset", PRESETS, forms.RadioSelect)
    size = choice("size", SIZES, forms.RadioSelect)

    def __init__(self, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(data, auto_id="quick-%s", initial={"preset": "durban", "size": "2"})


class LevelForm(FormWithDefaults):
    level = level_choice()

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data, initial={"level": "normal"})
