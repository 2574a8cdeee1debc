"""What every organiser's form does: screen a name, and keep two people's edits apart."""

import json
from typing import Any

from django import forms

from accounts.models import Player
from accounts.names import screen
from games.refusals import Refused

# For the values that have no one field.
LABELS = {"options": "Rules", "start": "Day and time", "games": "Games"}


class OrganisersForm(forms.Form):
    def __init__(self, data: Any, by: Player, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.by = by

    def clean_name(self) -> str:
        """A name that it has already keeps working until staff act."""
        name: str = self.cleaned_data["name"]
        if name != self.initial.get("name"):
            screen(name, self.by)
        return name


class EditForm(OrganisersForm):
    """It carries the values that it showed, so that saving writes only what this person changed."""

    shown = forms.CharField(widget=forms.HiddenInput, required=False)

    def remember(self, stored: dict[str, Any]) -> None:
        self.stored = _as_json(stored)
        self.initial["shown"] = json.dumps(self.stored)

    def changes(self, sent: dict[str, Any]) -> dict[str, Any]:
        """The values that were changed. A conflict with someone else's change is refused the first time."""
        shown, now = self._shown(), _as_json(sent)
        changed = [name for name in sent if now[name] != shown[name]]
        if both := [name for name in changed if self.stored[name] not in (shown[name], now[name])]:
            seen = shown | {name: self.stored[name] for name in both}
            self.data = dict(self.data.items()) | {"shown": json.dumps(seen)}
            what = ", ".join(f"“{LABELS.get(name) or self[name].label}”" for name in both)
            raise Refused(
                f"Not saved: someone else changed {what} after you opened this. "
                "Go back to see their change, or save again to replace it."
            )
        return {name: sent[name] for name in changed}

    def _shown(self) -> dict[str, Any]:
        try:
            return self.stored | dict(json.loads(self.data.get("shown") or "{}"))
        except (ValueError, TypeError, RecursionError) as error:
            raise Refused("This form came back damaged. Open it again.") from error


def _as_json(values: dict[str, Any]) -> dict[str, Any]:
    return dict(json.loads(json.dumps(values, default=str)))
