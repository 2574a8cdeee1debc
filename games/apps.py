from django.apps import AppConfig
from django.db.models.signals import post_save


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        """Tell `accounts`, which knows nothing of the game, what the game needs from it."""
        from accounts.models import Player
        from accounts.names import reserve
        from games.bots import BOT_NAMES
        from games.live import receivers as live_receivers  # noqa: F401
        from games.live.messaging import notes  # noqa: F401
        from games.players import own_hooks, receivers  # noqa: F401
        from games.rooms import turns, worker  # noqa: F401
        from games.standings.boards import relist

        # The table's log calls its reader "You".
        reserve([*BOT_NAMES, "You"])
        post_save.connect(relist, sender=Player)
