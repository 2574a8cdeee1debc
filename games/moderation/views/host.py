"""What the site tells its visitors, and search engines, about what is private."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts import repeats
from common.middleware import Responder
from games.live.messaging import notes
from games.moderation import reports
from games.players import guests
from games.web.views import page

# The routes that search engines may list. A private match's page opts out itself, and a private club's pages
# are not shown to strangers.
SEARCHABLE = frozenset(
    {
        "home",
        "rules",
        "learn",
        "leaderboard",
        "daily",
        "privacy",
        "robots",
        "profile",
        "match",
        "clubs",
        "club",
        "event",
        "season",
    }
)


@page
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "host": settings.HOST_NAME,
        "contact": settings.HOST_CONTACT,
        "idle_guest_days": guests.KEPT.days,
        "note_days": notes.KEPT.days,
        "backup_days": settings.BACKUP_DAYS,
        "report_days": reports.KEPT.days,
        # Doubled, since the chore that deletes old answers runs only that often.
        "answer_minutes": 2 * repeats.KEPT.seconds // 60,
    }
    return render(request, "moderation/privacy.html", context)


@require_safe
@cache_control(public=True, max_age=24 * 60 * 60)
def robots(request: HttpRequest) -> HttpResponse:
    return render(request, "moderation/robots.txt", content_type="text/plain; charset=utf-8")


def unlisted_by_default(get_response: Responder) -> Responder:
    """Middleware, so that a new page stays out of search engines until someone decides otherwise."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not (request.resolver_match and request.resolver_match.view_name in SEARCHABLE):
            response["X-Robots-Tag"] = "noindex"
        return response

    return middleware
