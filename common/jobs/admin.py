from django.contrib import admin
from django.http import HttpRequest
from django_tasks_db.models import DBTaskResult

from common.jobs.models import Job
from common.templatetags.times import when_column

# The library's page shows a job's arguments, and a waiting e-mail's hold a link that resets a password.
admin.site.unregister(DBTaskResult)


@admin.register(Job)
class JobAdmin(admin.ModelAdmin[Job]):
    list_display = fields = ("__str__", "status", "tries", "queued", "last_error")
    list_display_links = None
    list_filter = ["status"]
    ordering = ["status", "-enqueued_at"]
    queued = when_column("enqueued_at", "queued")

    def last_error(self, job: Job) -> str:
        return job.traceback

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Job | None = None) -> bool:
        return False
