"""Keeping a file's cells between its upload and its confirmation."""

import json
import zlib

from accounts.limits import Limit
from accounts.models import Player
from games.league.imports.reading.sheets import Row, Sheet
from games.league.models import Club, Member, Upload
from games.players import hooks

UPLOADS = Limit("uploads", 120, 3600, "You have sent a great many files. Try again in an hour.")
# Enough for a few tabs.
MOST_OPEN = 5


def keep(club: Club, by: Player, sheets: list[Sheet]) -> Upload:
    upload = club.uploads.create(by=by, sheets=zlib.compress(json.dumps(sheets).encode()))
    older = Upload.objects.filter(by=by, stored_as=None).order_by("-pk")[MOST_OPEN:]
    Upload.objects.filter(pk__in=list(older.values_list("pk", flat=True))).delete()
    return upload


def sheets_of(upload: Upload) -> list[Sheet]:
    kept = json.loads(zlib.decompress(upload.sheets))
    return [Sheet(name, [Row(*row) for row in rows]) for name, rows in kept]


@hooks.register
class UploadHooks(hooks.PlayerHooks):
    """What an import keeps for its undo is ordinary results, which the league's own hooks look after."""

    models = (Upload,)

    def ban(self, player: Player) -> None:
        """Any preview in their clubs may hold their name. By `delete`, their memberships may be gone."""
        Upload.objects.filter(by=player).delete()
        if player.deleted_at:
            Upload.objects.filter(club__in=Member.objects.filter(player=player).values("club")).delete()
