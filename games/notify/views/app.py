"""What a browser needs to install the site. Neither answer depends on who asks."""

import json

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

from common.middleware import POLICY
from games.notify import push
from games.notify.shells import SHELLS

# All that the offline page needs. A browser has them already, from the page that it came to.
OFFLINE_FILES = ("web/tokens.css", "web/base.css", "web/controls.css", "img/logo.svg")
ICONS = ((192, "any"), (512, "any"), (512, "maskable"))


@require_safe
@cache_control(public=True, max_age=3600)
def manifest(request: HttpRequest) -> HttpResponse:
    described = {
        "id": "/",
        "name": "Durban League",
        "short_name": "Durban League",
        "description": "Crazy Eights, live, with friends or bots.",
        "lang": "en-ZA",
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": "#07262e",
        "theme_color": "#07262e",
        "categories": ["games"],
        "icons": [
            {"src": _icon(size), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
            for size, purpose in ICONS
        ],
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
@conditional_page
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """It names this release's files, so a new release changes its bytes, and browsers then replace it."""
    release = {
        "cache": static(""),
        "files": [static(name) for name in OFFLINE_FILES],
        "shells": {reverse(name): stands_for for name, stands_for in SHELLS.items()},
        "icon": _icon(192),
        "badge": static("img/app/badge.png"),
        "offlinePage": render_to_string("notify/offline.html"),
        "pushKey": push.public_key(),
        "policy": POLICY,
    }
    worker = static("notify/worker.js")
    script = f"const RELEASE = {json.dumps(release)};\nimportScripts({json.dumps(worker)});\n"
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


def _icon(size: int) -> str:
    return static(f"img/app/icon-{size}.png")
