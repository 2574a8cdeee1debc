from typing import Any

from accounts.models import Player
from games.league.forms.editing import EditForm
from games.league.forms.fields import Lines
from games.league.membership import clubs
from games.league.models import Club
from games.league.models.club import NOTICE_LENGTH


class NoticeForm(EditForm):
    notice = Lines(NOTICE_LENGTH, label="Pinned notice", required=False)

    def __init__(self, data: Any, by: Player, club: Club) -> None:
        super().__init__(data, by, initial={"notice": club.notice})
        self.remember({"notice": club.notice})
        self.club = club

    def save(self) -> None:
        if changed := self.changes({"notice": self.cleaned_data["notice"]}):
            clubs.edit(self.club, self.by, **changed)
