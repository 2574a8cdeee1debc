from django.db import models
from django.utils import timezone


class SetupLink(models.Model):
    """The one link that makes the first admin. Using it deletes the row, and so does a restore."""

    id = models.IntegerField(primary_key=True)
    token = models.CharField(max_length=64)

    def __str__(self) -> str:
        return "The set-up link"


class Probe(models.Model):
    """The last result of something that the checklist cannot try each time it is shown."""

    JOB_PROCESS, TEST_MAIL = "job process", "test mail"

    name = models.CharField(max_length=20, primary_key=True)
    at = models.DateTimeField()
    failure = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def record(cls, name: str, failure: str = "") -> None:
        cls.objects.update_or_create(name=name, defaults={"at": timezone.now(), "failure": failure})


class Trouble(models.Model):
    """Something that is wrong now. The row lasts until it is mended, so that the admins are told once."""

    key = models.CharField(max_length=20, primary_key=True)
    since = models.DateTimeField()
    told = models.BooleanField(default=False)
    # Machines that share a database have their own disks, so one may see a trouble that another does not.
    seen_by = models.CharField(max_length=255)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.key
