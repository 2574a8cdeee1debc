from collections.abc import Iterable

from django.db import transaction

from accounts.models import Player
from accounts.spelling import name_key
from games.live.messaging import notes
from games.rooms.occupants import redraw_seats


@transaction.atomic
def rename_by_staff(player: Player, name: str, earlier: Iterable[str] = ()) -> None:
    """The name has been cleaned. The stored name, and any `earlier` ones, are taken from the player."""
    field = "nickname" if player.is_guest else "username"
    stored = Player.objects.values_list(field, flat=True).get(pk=player.pk)
    for former in filter(None, (stored, *earlier)):
        player.former_names.get_or_create(name_key=name_key(former), defaults={"name": former})
    player.former_names.filter(name_key=name_key(name)).delete()
    setattr(player, field, name)
    player.save(update_fields=[field])
    redraw_seats(player)
    text = f"Staff have changed your name to “{player.name}”."
    notes.leave([player.pk], text if player.is_guest else f"{text} You can log in with either name.")
