"""The small forms of the lobby. Those that choose rules are in games.rooms.forms."""

from django import forms
from django.http import HttpRequest

from accounts.guests import player_or_guest
from accounts.models import NAME_LENGTH, Player, name_key
from accounts.names import clean_nickname
from games.models.room import CODE_LENGTH, Room
from games.rooms.finding import read_code
from games.views.lobby.access import visitor


class NameForm(forms.Form):
    """A guest's name. Left empty, they keep the one they have."""

    nickname = forms.CharField(
        label="Your name",
        required=False,
        widget=forms.TextInput({"maxlength": NAME_LENGTH, "autocomplete": "nickname", "data-keep": True}),
    )

    def __init__(self, request: HttpRequest, *, bound: bool = False, room: Room | None = None) -> None:
        self.request, self.room = request, room
        player = visitor(request)
        self.wanted = player is None or player.is_guest
        initial = {"nickname": player.nickname if player else ""}
        super().__init__(request.POST if bound else None, initial=initial)

    def clean_nickname(self) -> str:
        text = self.cleaned_data["nickname"]
        if not (text and self.wanted):
            return ""
        name = clean_nickname(text)
        seats = self.room.seats.select_related("player") if self.room else ()
        if any(name_key(seat.name) == name_key(name) and seat.player != self.request.user for seat in seats):
            raise forms.ValidationError("Someone at this table has that name. Try another.")
        return name

    def save(self) -> Player:
        """The visitor's player under this name, made as a guest if need be."""
        player = player_or_guest(self.request)
        if nickname := self.cleaned_data["nickname"]:
            player.nickname = nickname
            player.save(update_fields=["nickname"])
        return player


class CodeForm(forms.Form):
    code = forms.CharField(
        label="Room code or link",
        max_length=500,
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
