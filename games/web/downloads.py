from django.http import HttpResponse
from django.utils.http import content_disposition_header

from accounts.limits import Limit

DOWNLOADS = Limit(
    "downloads", 120, 600, "Too many downloads have come from your network. Try again in a few minutes."
)


def attachment(content_type: str, name: str) -> HttpResponse:
    """An empty response to write a file into, which the browser saves under this name."""
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content_type=f"{content_type}; charset=utf-8", headers=headers)
