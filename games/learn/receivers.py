from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import Player
from games.learn import progress


@receiver(user_logged_in)
def bring_progress_along(request: HttpRequest, user: Player, **_: object) -> None:
    """A visitor has become a guest, signed up or logged in."""
    progress.add_to(user, progress.in_cookie(request))
