from django import forms

from accounts.forms import NO_AUTOCORRECT, new_password_field
from accounts.models import NAME_LENGTH, Player
from accounts.names import clean_username


class FirstAdminForm(forms.Form):
    username = forms.CharField(
        label="Name",
        help_text="Other players will see it.",
        widget=forms.TextInput({"maxlength": NAME_LENGTH, "autocomplete": "username", **NO_AUTOCORRECT}),
    )
    password = new_password_field("Password")

    def clean_username(self) -> str:
        return clean_username(self.cleaned_data["username"], by=Player(is_staff=True))
