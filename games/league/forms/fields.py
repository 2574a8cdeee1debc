"""Fields for words, and for a choice among a few."""

from typing import Any

from django import forms

from games.league.membership.names import clean_words
from games.league.models.club import TITLE_LENGTH
from games.rooms.choosing.fields import as_text


class Words(forms.CharField):
    def __init__(self, most: int = TITLE_LENGTH, **kwargs: Any) -> None:
        self.most = most
        super().__init__(widget=forms.TextInput({"maxlength": most}), **kwargs)

    def to_python(self, value: Any) -> str:
        return clean_words(value or "", self.most)


class Lines(forms.CharField):
    """Words that keep their line breaks."""

    def __init__(self, most: int, **kwargs: Any) -> None:
        self.most = most
        widget = forms.Textarea({"maxlength": most, "rows": 2, "class": "written-in"})
        super().__init__(widget=widget, **kwargs)

    def to_python(self, value: Any) -> str:
        # Checked whole first, so that a huge text is refused at once.
        clean_words(value or "", self.most)
        lines = (clean_words(line, self.most) for line in (value or "").splitlines())
        return "\n".join(filter(None, lines))


def one_of(label: str, labels: dict[Any, str]) -> forms.Field:
    by_text = {as_text(value): value for value in labels}
    choices = [(text, labels[value]) for text, value in by_text.items()]
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=by_text.__getitem__, widget=forms.RadioSelect
    )
