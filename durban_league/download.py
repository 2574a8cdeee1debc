"""The admin's page from which a superuser downloads the latest backup."""

import asyncio
import logging
import os
from collections.abc import AsyncIterator
from typing import BinaryIO

from django.contrib import admin
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods
from django_htmx.middleware import HtmxDetails

from accounts.forms import ConfirmedForm
from accounts.models import Player
from common.heavy import heavy
from durban_league.data import daily

logger = logging.getLogger(__name__)

CHUNK_BYTES = 64 * 1024


@heavy("POST")
@admin.site.admin_view
@require_http_methods(["GET", "HEAD", "POST"])
def download_backup(request: HttpRequest) -> HttpResponseBase:
    player = request.user
    # An answer to htmx would be stored, for accounts.repeats to send again.
    if not (isinstance(player, Player) and player.is_superuser) or player.is_guest or HtmxDetails(request):
        raise PermissionDenied
    form = ConfirmedForm(request.POST if request.method == "POST" else None, player=player)
    backup, size = daily.latest(), 0
    try:
        size = backup.path.stat().st_size if backup else 0
        if backup and form.is_valid():
            what = f"Downloaded the backup {backup.path.name}."
            LogEntry.objects.log_actions(player.pk, Player.objects.filter(pk=player.pk), CHANGE, what)
            logger.info("Admin %s: %s", player.pk, what)
            return _attachment(backup.path.open("rb"), backup.path.name)
        problem = daily.last_failure()
    except OSError as error:
        problem = f"The backup cannot be read: {error.strerror}."
    context = {"title": "Download a backup", "form": form, "backup": backup, "size": size, "problem": problem}
    return render(request, "admin/download_backup.html", admin.site.each_context(request) | context)


def _attachment(file: BinaryIO, name: str) -> StreamingHttpResponse:
    """Under ASGI, Django would read all of a FileResponse into memory first."""

    async def chunks() -> AsyncIterator[bytes]:
        with file:
            while chunk := await asyncio.to_thread(file.read, CHUNK_BYTES):
                yield chunk

    headers = {
        "Content-Type": "application/octet-stream",
        "Content-Disposition": content_disposition_header(True, name),
        # With it, a browser can tell a download that was cut short.
        "Content-Length": os.fstat(file.fileno()).st_size,
        # Or the gzip middleware would compress it on the tables' event loop.
        "Content-Encoding": "identity",
    }
    return StreamingHttpResponse(chunks(), headers=headers)
