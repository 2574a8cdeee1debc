"""Where the site is. A visitor's headers have no say in a link that somebody else may follow."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from durban_league.middleware import Responder


def trusted_origin(request: HttpRequest) -> str:
    """For links in e-mail: DURBAN_URL, or else the address of ours that the connection reached."""
    if settings.SITE_URL:
        return str(settings.SITE_URL)
    host = request.META["SERVER_NAME"].removeprefix("::ffff:")
    return f"http://{f'[{host}]' if ':' in host else host}:{request.get_port()}".removesuffix(":80")


def public_host(get_response: Responder) -> Responder:
    """ALLOWED_HOSTS checks only the name, so `Host` could still choose the port of every link."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if settings.SITE_URL:
            request.get_host()  # refuses any other name
            request.META["HTTP_HOST"] = settings.SITE_URL.partition("://")[2]
        return get_response(request)

    return middleware
