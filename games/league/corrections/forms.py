"""Scores, places and points as people type them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.db.models import QuerySet

from accounts.models import Player
from accounts.spelling import ascii_digits, tidy
from games.engine import DURBAN, official_places
from games.league.corrections import sitters
from games.league.corrections.sitters import Result, Sitter
from games.league.forms.fields import Words
from games.league.models.club import ABOUT_LENGTH
from games.league.points import scoring
from games.league.points.scoring import MOST_SCORE, Finish
from games.league.sides import by_side

MOST_ADJUSTED = 999
TIE = "tie"
MINUS = ("-", "\N{MINUS SIGN}")

_WHOLE = re.compile(r"\+? ?(\d+|\d{1,3}(?: \d{3})+)(?:[.,]0{0,2}|st|nd|rd|th)?", re.ASCII | re.IGNORECASE)


def whole_number(typed: str, what: str, least: int, most: int) -> int:
    """`what` names the number in each refusal."""
    text = ascii_digits(tidy(typed))
    if not text:
        raise forms.ValidationError(f"{what} is missing.")
    if text.startswith(MINUS):
        raise forms.ValidationError(f"{what} can’t be negative.")
    if not (found := _WHOLE.fullmatch(text)):
        raise forms.ValidationError(f"{what} must be a whole number.")
    number = int(found[1].replace(" ", ""))
    if not least <= number <= most:
        raise forms.ValidationError(f"{what} must be from {least} to {most}.")
    return number


def reason_field() -> Words:
    required = "Say why: everyone will see it."
    return Words(ABOUT_LENGTH, label="Why? Everyone will see this.", error_messages={"required": required})


class Number(forms.CharField):
    def __init__(self, what: str, least: int, most: int, **kwargs: Any) -> None:
        self.what, self.least, self.most = what, least, most
        super().__init__(**kwargs)

    def clean(self, value: Any) -> int | None:
        if not self.required:
            return None
        return whole_number(value or "", self.what, self.least, self.most)


class ResultForm(forms.Form):
    """A box for each side: `score-KEY`, or else `place-KEY`. For places, partners give the `winner`."""

    def __init__(self, data: Any, at_the_table: Sequence[Sitter], by_place: bool = False) -> None:
        super().__init__(data)
        self.sitters, self.sides = at_the_table, by_side(at_the_table)
        self.lines = [sitters.as_one(side) for side in self.sides]
        self.partners = len(self.sides) < len(at_the_table)
        if data is not None:
            scores = (data.get(f"score-{sitter.key}", "").strip() for sitter in at_the_table)
            by_place = not any(scores) and any(name.startswith(("place-", "winner")) for name in data)
        self.by_place, self.by_winner = by_place, by_place and self.partners
        self.kind = "place" if by_place and not self.partners else "score"
        least, most = (1, len(at_the_table)) if self.kind == "place" else (0, MOST_SCORE)
        # Partners' boxes are there even when the winner is asked for, so that the page can switch offline.
        for line in self.lines:
            field = Number(f"{line.name}’s {self.kind}", least, most, required=not self.by_winner)
            self.fields[f"{self.kind}-{line.key}"] = field
        if self.partners:
            self.fields["winner"] = forms.ChoiceField(
                choices=[*((line.key, f"{line.name} won") for line in self.lines), (TIE, "A tie")],
                required=self.by_winner,
                error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose who won."),
            )

    def rows(self) -> list[tuple[Sitter, forms.BoundField]]:
        return [(line, self[f"{self.kind}-{line.key}"]) for line in self.lines]

    def faults(self) -> list[str]:
        return [str(error) for errors in self.errors.values() for error in errors]

    def clean(self) -> None:
        if self.by_place and not self.errors and 1 not in self._numbers():
            raise forms.ValidationError("Nobody has place 1.")
        for line, side in zip(self.lines, self.sides, strict=True):
            if len({self.data.get(f"score-{one.key}", "").strip() for one in side} - {""}) > 1:
                raise forms.ValidationError(f"{line.name} are partners, so they have one score.")

    def result(self) -> Result:
        numbers = self._numbers()
        finishes = scoring.by_places(numbers) if self.by_place else scoring.by_scores(numbers)
        return sitters.scored(self.sitters, finishes)

    def _numbers(self) -> list[int]:
        """For each sitter, their side's."""
        if self.by_winner:
            typed = [1 if self.cleaned_data["winner"] in (line.key, TIE) else 2 for line in self.lines]
        else:
            typed = [self.cleaned_data[field.name] for _, field in self.rows()]
        by_key = {one.key: number for side, number in zip(self.sides, typed, strict=True) for one in side}
        return [by_key[one.key] for one in self.sitters]


class CorrectionForm(ResultForm):
    """It starts as the table's result. Whoever left or was away gets no points while their box is ticked."""

    reason = reason_field()

    def __init__(self, data: Any, at_the_table: Sequence[Sitter], by_place: bool = False) -> None:
        super().__init__(data, at_the_table, by_place)
        for line, field in self.rows():
            place, score, _ = line.line
            self.initial[field.name] = place if self.kind == "place" else score
        first = [line.key for line in self.lines if line.line[0] == 1]
        self.initial["winner"] = first[0] if len(first) == 1 else TIE
        for sitter in self.sitters:
            if sitter.forfeited:
                label = f"{sitter.name} {'left' if sitter.left else 'was away'}, and gets no points"
                box = forms.BooleanField(label=label, required=False, initial=not sitter.line[2])
                self.fields[f"forfeit-{sitter.key}"] = box

    def forfeits(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("forfeit-")]

    def result(self) -> Result:
        numbers = self._numbers()
        forfeits = {one.key for one in self.sitters if self.cleaned_data.get(f"forfeit-{one.key}")}
        if self.by_place:
            return sitters.scored(self.sitters, scoring.by_places(numbers), forfeits)
        last = frozenset(index for index, one in enumerate(self.sitters) if one.left and one.key in forfeits)
        places = official_places(replace(DURBAN, partners=self.partners), numbers, last)
        return sitters.scored(self.sitters, list(map(Finish, places, numbers)), forfeits)


class AdjustmentForm(forms.Form):
    player = forms.TypedChoiceField(
        label="Who",
        coerce=int,
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose a player."),
    )
    # A phone's number pad has no minus sign.
    change = forms.ChoiceField(
        choices=[("add", "Add"), ("take", "Take away")],
        widget=forms.RadioSelect,
        error_messages={"required": "Choose Add or Take away."},
    )
    points = forms.CharField(required=False, widget=forms.TextInput({"inputmode": "numeric"}))
    reason = reason_field()

    def __init__(self, data: Any, players: QuerySet[Player]) -> None:
        super().__init__(data)
        names = sorted(((player.pk, player.name) for player in players), key=lambda one: one[1].casefold())
        self.fields["player"].choices = [("", "Choose a player"), *names]  # type: ignore[attr-defined]

    def clean_points(self) -> int:
        typed, take = tidy(self.cleaned_data["points"]), self.cleaned_data.get("change") == "take"
        if take and typed.startswith(MINUS):
            typed = typed[1:]
        points = whole_number(typed, "The number of points", 1, MOST_ADJUSTED)
        return -points if take else points
