"""The home page's form for a room code."""

from django import forms

from games.models.room import CODE_LENGTH
from games.rooms.matchmaking.finding import LONGEST_INVITATION, read_code


class CodeForm(forms.Form):
    code = forms.CharField(
        label="Room code or link",
        max_length=LONGEST_INVITATION,
        widget=forms.TextInput(
            {
                "autocomplete": "off",
                "autocapitalize": "characters",
                "spellcheck": "false",
                "placeholder": "K7M2QX",
            }
        ),
        error_messages={"required": "Type the room's code, or paste its link."},
    )

    def clean_code(self) -> str:
        code = read_code(self.cleaned_data["code"])
        if code is None:
            raise forms.ValidationError(f"A room code is {CODE_LENGTH} letters and digits, like K7M2QX.")
        return code
