"""The address of a room's socket. It is signed, so that it cannot bypass the limit on guessing codes."""

from django.core.signing import BadSignature, Signer

from games.models import Room


def socket_path(room: Room) -> str:
    """It holds the code as well as the id, since after a restore the id can belong to another room."""
    return f"/socket/{_signer().sign(f'{room.pk}-{room.code}')}/"


def room_of(address: str) -> tuple[int, str] | None:
    """The room's id and code."""
    try:
        room_id, code = _signer().unsign(address).split("-")
    except (BadSignature, ValueError):
        return None
    return int(room_id), code


def _signer() -> Signer:
    return Signer(salt="socket", sep=".")
