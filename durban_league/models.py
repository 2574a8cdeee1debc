from django.db import models


class SiteKey(models.Model):
    """The one row that durban_league.data.secret_key keeps. It is a model so that `dumpdata` carries it. No
    migration makes its table, since a backup from before migrating needs it too."""

    id = models.IntegerField(primary_key=True)
    fingerprint = models.TextField()
    secret = models.TextField(blank=True, help_text="Empty if the host gave the key.")

    class Meta:
        managed = False

    def __str__(self) -> str:
        return self.fingerprint
