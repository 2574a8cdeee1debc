from django.db import models
from django.utils import timezone


class Bulletin(models.Model):
    """Something for open pages, kept for a minute so that any process can reach any worker's sockets."""

    # It is either for the pages that follow a topic, or for the pages of some players.
    topic = models.CharField(max_length=100, blank=True)
    player_ids = models.JSONField(default=list)
    # With none, it only says that the topic, or what waits for the players, has changed.
    html = models.TextField(blank=True)
    # The path of a page that should not show it.
    not_on = models.CharField(max_length=200, blank=True)
    posted_at = models.DateTimeField(default=timezone.now)
