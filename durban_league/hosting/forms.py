from django import forms
from django.contrib.auth.password_validation import validate_password

from accounts.forms import LONGEST_PASSWORD, NO_AUTOCORRECT, PASSWORD_HELP
from accounts.models import NAME_LENGTH, Player
from accounts.names import clean_username


class FirstAdminForm(forms.Form):
    username = forms.CharField(
        label="Name",
        help_text="Other players will see it.",
        widget=forms.TextInput({"maxlength": NAME_LENGTH, "autocomplete": "username", **NO_AUTOCORRECT}),
    )
    password = forms.CharField(
        label="Password",
        help_text=PASSWORD_HELP,
        strip=False,
        max_length=LONGEST_PASSWORD,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def clean_username(self) -> str:
        return clean_username(self.cleaned_data["username"], by=Player(is_staff=True))
