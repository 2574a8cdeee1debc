from django import forms
from django.http import HttpRequest

from accounts.guests import player_or_guest
from accounts.models import NAME_LENGTH, Player
from accounts.names import check_free, clean_nickname
from games.models.room import Room
from games.rooms.occupants import redraw_seats
from games.web.visitor import visitor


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
        player = visitor(self.request)
        name = clean_nickname(text, player)
        if self.room:
            seated = Player.objects.filter(seat__room=self.room).exclude(pk=player.pk if player else 0)
            check_free(name, seated, "at this table")
        return name

    def save(self) -> Player:
        """The visitor's player under this name, made as a guest if need be."""
        is_new = visitor(self.request) is None
        player = player_or_guest(self.request)
        if (nickname := self.cleaned_data["nickname"]) and nickname != player.nickname:
            player.nickname = nickname
            player.save(update_fields=["nickname"])
            if not is_new:
                redraw_seats(player)
        return player
