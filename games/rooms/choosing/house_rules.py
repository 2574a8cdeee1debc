"""A player's saved house rules."""

import unicodedata
from collections.abc import Iterable, Mapping
from hashlib import sha256
from itertools import count
from typing import Any

from django import forms
from django.db import transaction

from accounts.models import Player
from accounts.spelling import name_key, tidy
from games.engine import Rules
from games.models import HouseRules
from games.models.house_rules import RULES_NAME_LENGTH
from games.refusals import Refused
from games.rooms.choosing.rules_form import NAMED_RULESETS, Ruleset

MOST_SAVED = 12
_FULL = f"You have {MOST_SAVED} sets of house rules. Delete one, or use its name to replace it."
_IN_USE = "You already have rules called “{}”. Replace them, or choose another name."


def saved_rulesets(player: Player | None) -> dict[str, Ruleset]:
    """For the `saved` argument of a form that chooses a ruleset."""
    return {saved.key: Ruleset(saved.name, saved.rules) for saved in saved_by(player)}


def saved_by(player: Player | None) -> list[HouseRules]:
    return list(player.house_rules.all()) if player else []


def version_of(saved: HouseRules) -> str:
    """A form sends this back to replace the rules, so consent covers only the rules that were shown."""
    return sha256(repr((saved.pk, saved.name, saved.rules.options())).encode()).hexdigest()[:16]


@transaction.atomic
def save(player: Player, name: str, rules: Rules, replacing: str = "") -> None:
    """Keep the rules, in place of those whose version is `replacing`."""
    # Without the lock, two saves could race past the checks on the name and the limit.
    player.lock()
    kept = saved_by(player)
    saved = next((saved for saved in kept if version_of(saved) == replacing), None)
    if (namesake := _named(kept, name)) and namesake != saved:
        raise Refused(_IN_USE.format(namesake))
    if saved is None and len(kept) >= MOST_SAVED:
        raise Refused(_FULL)
    saved = saved or HouseRules(player=player)
    saved.name, saved.options = name, rules.options()
    saved.save()


def hand_over(guest: Player, player: Player) -> None:
    """Give a guest's house rules to their account. Nothing is lost, even if that exceeds the limit."""
    kept = saved_by(player)
    for saved in saved_by(guest):
        if (twin := _named(kept, saved.name)) and twin.rules == saved.rules:
            saved.delete()
            continue
        if twin:
            numbered = (f"{saved.name[: RULES_NAME_LENGTH - 4]} {number}" for number in count(2))
            saved.name = next(name for name in numbered if not _named(kept, name))
        saved.player = player
        saved.save()
        kept.append(saved)


def _named(kept: Iterable[HouseRules], name: str) -> HouseRules | None:
    return next((saved for saved in kept if name_key(saved.name) == name_key(name)), None)


class SaveAsForm(forms.Form):
    """The name to keep the rules under. Unless it is `required`, an empty one keeps nothing.

    Saved rules that have the name, or that are being edited, are replaced only if `replace` is their version.
    """

    save_as = forms.CharField(
        label="Save these rules as",
        max_length=RULES_NAME_LENGTH,
        widget=forms.TextInput({"placeholder": "Family rules"}),
        error_messages={"required": "Give these rules a name."},
    )

    def __init__(
        self,
        player: Player | None,
        data: Mapping[str, Any] | None,
        *,
        required: bool = False,
        editing: HouseRules | None = None,
    ) -> None:
        super().__init__(data, initial={"save_as": editing.name if editing else ""})
        self.player, self.editing, self.replaces = player, editing, editing
        self.fields["save_as"].required = required

    @property
    def version(self) -> str:
        return version_of(self.replaces) if self.replaces else ""

    @property
    def agreed(self) -> bool:
        return not self.is_bound or self.data.get("replace") == self.version

    def clean_save_as(self) -> str:
        if not self.cleaned_data["save_as"]:
            return ""
        name = tidy(self.cleaned_data["save_as"])
        if len(name) > RULES_NAME_LENGTH:
            raise forms.ValidationError(f"A name has at most {RULES_NAME_LENGTH} characters.")
        # Unicode counts the blank Hangul fillers as letters.
        if not any(char.isalnum() and "FILLER" not in unicodedata.name(char, "") for char in name):
            raise forms.ValidationError("A name needs a letter or a digit.")
        if name_key(name) in (name_key(ruleset.name) for ruleset in NAMED_RULESETS.values()):
            raise forms.ValidationError("That is the name of a game. Give your own rules another.")
        self._check_place(name)
        return name

    def _check_place(self, name: str) -> None:
        kept = saved_by(self.player)
        namesake = _named(kept, name)
        self.replaces = self.editing or namesake
        if self.editing and namesake not in (None, self.editing):
            raise forms.ValidationError(f"You have other rules called “{namesake}”. Choose another name.")
        if self.editing and not self.agreed:
            raise forms.ValidationError(f"“{self.editing}” was changed on another page while you edited it.")
        if namesake and not self.agreed:
            raise forms.ValidationError(_IN_USE.format(namesake))
        if len(kept) >= MOST_SAVED and not self.replaces:
            raise forms.ValidationError(_FULL)

    def save(self, player: Player, rules: Rules) -> None:
        if name := self.cleaned_data["save_as"]:
            save(player, name, rules, self.version)
