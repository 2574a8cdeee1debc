from django.contrib.auth import login, update_session_auth_hash
from django.http import HttpRequest

from accounts.models import Player
from accounts.signals import login_replaced


def log_in(request: HttpRequest, player: Player) -> None:
    """Log the browser in, and announce whom it was before, so that a guest's seat can follow them."""
    previous, session_key = request.user, request.session.session_key
    if previous == player:
        # A guest who signs up has a new password, for which Django would empty their session.
        update_session_auth_hash(request, player)
    login(request, player)
    if isinstance(previous, Player):
        login_replaced.send(Player, previous=previous, player=player, session_key=session_key)
