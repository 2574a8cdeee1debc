"""Making, showing and spending a player's recovery code.

The code itself is stored nowhere. It is derived from a seed on the player's row and the secret cookie of the
browser that asked for it, which the server never keeps. So that browser can be shown it again after a
redirect or a lost answer, and neither the database nor a backup gives it away.
"""

import hmac
import secrets
from datetime import timedelta
from hashlib import sha256
from textwrap import wrap

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from accounts.cookies import browser_secret
from accounts.models import Player
from accounts.sessions import log_in
from accounts.signals import other_logins_ended
from accounts.spelling import name_key

# Crockford's base 32, which leaves out the letters that look like digits.
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
LOOKALIKES = str.maketrans("OIL", "011")
LENGTH = 16
# After this, whoever borrows the phone needs the password to get a code.
SHOWN_FOR = timedelta(days=1)


def issue(request: HttpRequest, player: Player) -> None:
    """Replace the saved player's code with one that this browser's pages show."""
    seed = secrets.token_hex(16)
    fields = {
        "recovery_hash": _hash(player, _derive(browser_secret(request), seed)),
        "recovery_seed": seed,
        "recovery_made_at": timezone.now(),
        "offer_recovery": True,
    }
    # In a race with a new password, whoever knew only the old one gets no code.
    if Player.objects.filter(pk=player.pk, password=player.password).update(**fields):
        player.refresh_from_db(fields=list(fields))


def to_show(request: HttpRequest, player: Player) -> str:
    """The code, if this browser made it lately and the player has not yet put it away."""
    made_at = player.recovery_made_at
    if not (player.recovery_seed and made_at and made_at > timezone.now() - SHOWN_FOR):
        return ""
    code = _derive(request.COOKIES.get(settings.BROWSER_COOKIE_NAME, ""), player.recovery_seed)
    return "-".join(wrap(code, 4)) if matches(player, code) else ""


def put_away(player: Player, seed: str) -> None:
    """Stop showing the code, or offering one. A page left open names an older seed, and does nothing."""
    Player.objects.filter(pk=player.pk, recovery_seed=seed).update(recovery_seed="", offer_recovery=False)


def read(typed: str) -> str:
    return "".join(filter(str.isalnum, name_key(typed))).upper().translate(LOOKALIKES)


def matches(player: Player, code: str) -> bool:
    return hmac.compare_digest(player.recovery_hash, _hash(player, code))


def spend(request: HttpRequest, player: Player, password: str) -> bool:
    """Set the password of a player whose code matched, and log in. False if it was spent in the meantime."""
    # Hashing is slow, so it comes before the transaction.
    player.set_password(password)
    unspent = Player.objects.filter(pk=player.pk, recovery_hash=player.recovery_hash, is_active=True)
    with transaction.atomic():
        if not unspent.update(recovery_hash=""):
            return False
        player.save(update_fields=["password"])
        issue(request, player)
        log_in(request, player)
        other_logins_ended.send(Player, request=request, user=player)
    return True


def _derive(secret: str, seed: str) -> str:
    digest = hmac.digest(secret.encode(), seed.encode(), "sha256")
    return "".join(ALPHABET[byte % len(ALPHABET)] for byte in digest[:LENGTH])


def _hash(player: Player, code: str) -> str:
    """80 random bits need no slow hash. It does not use the secret key, so codes outlive `replace_key`."""
    return sha256(f"{player.pk} {code}".encode()).hexdigest()
