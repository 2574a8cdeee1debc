"""Choosing rules in a form: a ruleset in one tap, its length, and any option changed by hand."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple, cast

from django import forms

from games.engine import DURBAN, STYLES, BadRules, Rules
from games.engine.rules import END_AT, LENGTH_OPTIONS, OPTION_VALUES
from games.engine.styles import style_of
from games.rooms.choosing.fields import FormWithDefaults, NumberField, as_text, choice
from games.text.options import SETTINGS, STYLE_LINES, STYLE_NAMES

ROYAL_TABLES = ("skip", "reverse", "ace_block", "wild_on_wild")
OTHER_OPTIONS = {
    "The cards": ("deck", "packs", "hand_size"),
    "Power cards": ("wild", "again", "reverse_again", "dump", "run"),
    "Penalties": (
        "take",
        "take_amount",
        "stacking",
        "jokers",
        "joker_amount",
        "joker_stacking",
        "wild_block",
    ),
    "A turn": ("same_rank", "draw_limit", "play_drawn", "must_play"),
    "Calls": ("calls", "call_from", "call_penalty"),
    "Ending a round": ("power_finish", "wild_points"),
}
_WILD_POINTS = cast(range, OPTION_VALUES["wild_points"])


class Ruleset(NamedTuple):
    """Rules that a form offers in one tap."""

    name: str
    rules: Rules
    line: str = ""


NAMED_RULESETS = {key: Ruleset(STYLE_NAMES[key], rules, STYLE_LINES[key]) for key, rules in STYLES.items()}


class RulesetForm(FormWithDefaults):
    """A form whose `preset` field picks a named ruleset, or one of the player's `saved` ones."""

    def __init__(self, *args: Any, saved: Mapping[str, Ruleset] | None = None, **kwargs: Any) -> None:
        self.rulesets = {**NAMED_RULESETS, **(saved or {})}
        self.rules_of = {key: ruleset.rules for key, ruleset in self.rulesets.items()}
        super().__init__(*args, **kwargs)
        field = cast(forms.ChoiceField, self.fields["preset"])
        field.choices = [(key, ruleset.name) for key, ruleset in self.rulesets.items()]

    preset = forms.ChoiceField(
        label=SETTINGS["preset"][0],
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": "Game: pick one of the choices shown."},
    )


def option_fields(rules: Rules) -> dict[str, str]:
    """What a ruleset fills in. Partners is no part of one."""
    options = rules.options().items()
    return {name: as_text(value) for name, value in options if name not in ("preset", "partners")}


class RulesForm(RulesetForm):
    """Its `rules`, never for partners, are set once it is valid. The templates in rules/form/ show it."""

    rules: Rules

    # The ruleset whose values the option fields were last filled with.
    filled = forms.CharField(widget=forms.HiddenInput, required=False)
    end_by = choice("end_by", ("rounds", "points"), forms.RadioSelect)
    end_at = NumberField(label="Rounds or points")
    wild_points = NumberField(
        label=SETTINGS["wild_points"][0],
        help_text=SETTINGS["wild_points"][1],
        min_value=_WILD_POINTS[0],
        max_value=_WILD_POINTS[-1],
    )

    def __init__(
        self, *args: Any, rules: Rules = DURBAN, saved: Mapping[str, Ruleset] | None = None, **kwargs: Any
    ) -> None:
        same = (
            key for key, ruleset in (saved or {}).items() if ruleset.rules == replace(rules, partners=False)
        )
        key = next(same, style_of(rules))
        kwargs["initial"] = {
            **(kwargs.get("initial") or {}),
            **option_fields(rules),
            "preset": key,
            "filled": key,
        }
        super().__init__(*args, saved=saved, **kwargs)

    def complete(self, sent: dict[str, Any]) -> dict[str, Any]:
        """With no JavaScript, a change of ruleset has not refilled the options. Refill the untouched ones."""
        data = super().complete(sent)
        old, new = self.rules_of.get(data["filled"]), self.rules_of.get(data["preset"])
        if old and new and (old != new or data["preset"] != self.initial["preset"]):
            was, now = option_fields(old), option_fields(new)
            shown = "filled" in sent
            for group in (LENGTH_OPTIONS, *([name] for name in OPTION_VALUES if name not in LENGTH_OPTIONS)):
                untouched = shown and all(data[name] == was[name] for name in group)
                data.update({name: now[name] for name in group if untouched or name not in sent})
            data["filled"] = data["preset"]
        return data

    def clean(self) -> dict[str, Any]:
        """The length and the options are checked apart, so that one try shows the faults in both."""
        values = dict(self.cleaned_data)
        readable = values.keys() >= {"preset", "end_at", *OPTION_VALUES}
        if "end_by" in values and "end_at" in values:
            allowed = END_AT[values["end_by"]]
            if values["end_at"] not in allowed:
                self.add_error("end_at", f"Choose from {allowed[0]} to {allowed[-1]} {values['end_by']}.")
                values["end_at"] = allowed[0]
        if readable:
            options = {name: values[name] for name in (*OPTION_VALUES, "end_at")}
            try:
                self.rules = replace(self.rules_of[values["preset"]], **options)
            except BadRules as error:
                self.blame(error)
        return self.cleaned_data

    def royal_tables(self) -> list[forms.BoundField]:
        return [self[name] for name in ROYAL_TABLES]

    def other_options(self) -> dict[str, list[forms.BoundField]]:
        return {heading: [self[name] for name in names] for heading, names in OTHER_OPTIONS.items()}

    def other_options_have_errors(self) -> bool:
        return any(name in self.errors for names in OTHER_OPTIONS.values() for name in names)

    def options_by_ruleset(self) -> str:
        """For the form's script: what each ruleset puts in the fields."""
        return json.dumps({key: option_fields(ruleset.rules) for key, ruleset in self.rulesets.items()})


RulesForm.declared_fields.update(
    {
        name: choice(name, values)
        for name, values in OPTION_VALUES.items()
        if name not in RulesForm.base_fields
    }
)
