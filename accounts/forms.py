from collections.abc import Mapping
from copy import copy
from typing import Any, cast

from allauth.account import forms as allauth_forms
from django import forms
from django.contrib.auth.password_validation import validate_password
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest

from accounts.emails import clean_email, sends_mail
from accounts.limits import Limit, TooOften
from accounts.models import NAME_LENGTH, Player
from accounts.names import clean_nickname
from accounts.recovery import codes
from accounts.spelling import LONGEST_TYPED, bare_address

WRONG_PASSWORDS = Limit("passwords", 10, 300, "Too many wrong passwords. Try again in five minutes.")
NO_AUTOCORRECT = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}
LONGEST_PASSWORD = 1000
PASSWORD_HELP = "At least 8 characters, and not a common one."


def rendered_for(data: Mapping[str, Any], player_id: int | None) -> bool:
    """False if the form names another player: the browser's login has changed since the page was rendered."""
    return data.get("player") in (None, str(player_id))


def new_password_field(label: str) -> forms.CharField:
    return forms.CharField(
        label=label,
        help_text=PASSWORD_HELP,
        strip=False,
        max_length=LONGEST_PASSWORD,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


def _relabel(field: forms.Field, label: str, help_text: str = "", **attrs: str) -> None:
    field.label, field.help_text = label, help_text
    field.widget.attrs.pop("placeholder", None)
    field.widget.attrs.update(attrs)
    # allauth sets no limit, and goes on to normalise and hash whatever it is given.
    longest = LONGEST_PASSWORD if isinstance(field.widget, forms.PasswordInput) else LONGEST_TYPED
    field.validators = [*field.validators, MaxLengthValidator(longest)]


def _relabel_new_password(form: forms.Form) -> None:
    _relabel(form.fields["password1"], "New password", PASSWORD_HELP)
    _relabel(form.fields["password2"], "New password again")


class TidiesEmail:
    """Strips what phones and pasting add to the `email` field, before it is validated."""

    data: Any

    def full_clean(self) -> None:
        if "email" in self.data:
            data = copy(self.data)
            data["email"] = bare_address(data["email"])
            self.data = data
        super().full_clean()  # type: ignore[misc]


class SignupForm(TidiesEmail, allauth_forms.SignupForm):
    field_order = ["username", "password1", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _relabel(self.fields["username"], "Name", "Other players will see it.", maxlength=str(NAME_LENGTH))
        _relabel(self.fields["password1"], "Password", PASSWORD_HELP)
        use = (
            "With it, you can reset a forgotten password." if sends_mail() else "You can log in with it too."
        )
        _relabel(self.fields["email"], "E-mail (optional)", use)

    def save(self, request: HttpRequest) -> Player:
        player = cast(Player, super().save(request))
        codes.issue(request, player)
        return player


class LoginForm(allauth_forms.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _relabel(self.fields["login"], "Name or e-mail", autocomplete="username", **NO_AUTOCORRECT)
        _relabel(self.fields["password"], "Password")

    def clean_login(self) -> str:
        """The name as it is stored. allauth leaves letter case to the database, and SQLite knows only A-Z."""
        typed: str = self.cleaned_data["login"]
        if player := Player.objects.named(typed):
            return player.username
        return address if "@" in (address := bare_address(typed)) else typed


class ResetPasswordForm(TidiesEmail, allauth_forms.ResetPasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _relabel(self.fields["email"], "E-mail")


class ResetPasswordKeyForm(allauth_forms.ResetPasswordKeyForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _relabel_new_password(self)


class ChangePasswordForm(allauth_forms.ChangePasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _relabel(self.fields["oldpassword"], "Current password")
        _relabel_new_password(self)


class PreferencesForm(forms.ModelForm[Player]):
    class Meta:
        model = Player
        fields = [
            "nickname",
            "avatar",
            "four_colour",
            "sort_by",
            "sound",
            "show_reactions",
            "call_reminder",
            "forced_moves",
        ]
        labels = {"nickname": "Name"}
        help_texts = {"nickname": "Others see it with a guest’s mark beside it."}
        widgets = {"avatar": forms.RadioSelect, "sort_by": forms.RadioSelect}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.instance.is_guest:
            del self.fields["nickname"]
        # The page sends back what it showed, so that saving does not undo a change made in another tab.
        for name, field in self.fields.items():
            field.show_hidden_initial = not self.is_bound or self.add_initial_prefix(name) in self.data

    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}

    def clean_nickname(self) -> str:
        if "nickname" not in self.changed_data:
            return self.instance.nickname
        typed = self.cleaned_data["nickname"]
        return clean_nickname(typed, self.instance) if typed else ""


class ConfirmedForm(forms.Form):
    """Asks for the player's password, so that a borrowed phone is not enough."""

    password = forms.CharField(
        label="Your password",
        strip=False,
        max_length=LONGEST_PASSWORD,
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
    )

    def __init__(self, *args: Any, player: Player, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.player = player
        if player.is_guest:
            del self.fields["password"]

    def clean(self) -> None:
        if not rendered_for(self.data, self.player.pk):
            raise forms.ValidationError(f"Nothing was done: this browser is now {self.player.name}.")

    def clean_password(self) -> str:
        try:
            WRONG_PASSWORDS.check(self.player.pk)
        except TooOften as error:
            raise forms.ValidationError(str(error)) from error
        if not self.player.check_password(self.cleaned_data["password"]):
            WRONG_PASSWORDS.count(self.player.pk)
            raise forms.ValidationError("That is not your password.")
        return ""


class EmailForm(TidiesEmail, ConfirmedForm):
    email = forms.EmailField(
        label="E-mail", max_length=254, required=False, help_text="Leave it empty to have none."
    )
    field_order = ["email", "password"]

    def clean_email(self) -> str:
        return clean_email(self.cleaned_data["email"], self.player)
