from typing import Any

from django import forms
from django.db.models import Q
from django.http import HttpRequest

from accounts.adapter import Adapter
from accounts.forms import NO_AUTOCORRECT, new_password_field
from accounts.models import FormerName, Player
from accounts.recovery import codes
from accounts.spelling import LONGEST_TYPED, bare_address, name_key

NO_MATCH = (
    "That name and code don’t match an account. A code works once: "
    "if you have just used this one, log in with your new password."
)


class RecoveryForm(forms.Form):
    login = forms.CharField(
        label="Name or e-mail",
        max_length=LONGEST_TYPED,
        widget=forms.TextInput(attrs={"autocomplete": "username", **NO_AUTOCORRECT}),
    )
    code = forms.CharField(
        label="Recovery code",
        max_length=LONGEST_TYPED,
        widget=forms.TextInput(
            attrs={**NO_AUTOCORRECT, "autocomplete": "off", "autocapitalize": "characters"}
        ),
    )
    password = new_password_field("New password")
    player: Player

    def __init__(self, *args: Any, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request = request

    def clean_code(self) -> str:
        code = codes.read(self.cleaned_data["code"])
        if len(code) != codes.LENGTH:
            raise forms.ValidationError(
                f"A code has {codes.LENGTH} letters and digits, and this has {len(code)}."
            )
        return code

    def clean(self) -> None:
        if self.errors:
            return
        login, code, adapter = self.cleaned_data["login"], self.cleaned_data["code"], Adapter()
        adapter.count_code_attempt(self.request, login)
        player = next((one for one in _known_as(login) if codes.matches(one, code)), None)
        if player is None:
            raise forms.ValidationError(NO_MATCH)
        adapter.refund_code_attempt()
        self.player = player


def _known_as(login: str) -> list[Player]:
    """Whoever could log in under this name or address, which includes a name that staff took away."""
    key, address = name_key(login), bare_address(login).lower()
    known = Q(name_key=key) | Q(pk__in=FormerName.objects.filter(name_key=key).values("player"))
    return list(Player.objects.filter(known | Q(email=address) if "@" in address else known))
