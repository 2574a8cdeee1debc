from typing import Any

from django.contrib.auth.forms import BaseUserCreationForm, UserChangeForm

from accounts.emails import clean_email
from accounts.models import Player
from accounts.names import clean_nickname, clean_username
from games.web.admin.asking import SeenForm


class AddPlayerForm(BaseUserCreationForm[Player]):
    staff: Player

    class Meta:
        model = Player
        fields = ["username"]

    def clean_username(self) -> str:
        return clean_username(self.cleaned_data["username"], by=self.staff)


class ChangePlayerForm(SeenForm, UserChangeForm[Player]):
    """Staff rename people by the rules that people follow themselves."""

    staff: Player

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "password" in self.fields:
            self.fields["password"].help_text = ""

    def clean_username(self) -> str:
        return clean_username(self.cleaned_data["username"], self.instance, by=self.staff)

    def clean_nickname(self) -> str:
        name = self.cleaned_data["nickname"]
        return clean_nickname(name, self.instance, by=self.staff) if name else ""

    def clean_email(self) -> str:
        return clean_email(self.cleaned_data["email"], self.instance)
