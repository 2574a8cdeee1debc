"""What the forms for choosing a ruleset have in common."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms

from games.engine import BadRules
from games.rooms.choosing.setup import BadSetup
from games.text.options import SETTINGS, say
from games.text.refusals import explain

LONGEST_NUMBER = 20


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


class NumberField(forms.IntegerField):
    """A whole number in any script's digits, whatever spaces and invisible marks came with it."""

    # A browser's own number field would drop such digits before sending them.
    widget = forms.TextInput(attrs={"inputmode": "numeric", "maxlength": LONGEST_NUMBER})

    def to_python(self, value: Any) -> int | None:
        text = str(value or "")
        if len(text) > LONGEST_NUMBER:
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
        return super().to_python("".join(char for char in text if char.isprintable()).strip())


class FormWithDefaults(forms.Form):
    """A field that is not sent at all keeps its initial value."""

    def __init__(self, data: Mapping[str, Any] | None = None, *args: Any, **kwargs: Any) -> None:
        super().__init__(data, *args, **kwargs)
        if data is not None:
            self.data = self.complete(dict(data.items()))

    def complete(self, sent: dict[str, Any]) -> dict[str, Any]:
        return {**self.initial, **sent}

    def blame(self, error: BadRules | BadSetup) -> None:
        """Put the message beside each field at fault."""
        message, names = (
            (explain(error), error.options) if isinstance(error, BadRules) else (str(error), error.settings)
        )
        for name in names:
            self.add_error(name if name in self.fields else None, message)
