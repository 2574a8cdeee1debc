from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.rooms import guide
from games.rooms.setup import STYLES
from games.rooms.wording import STYLE_NAMES
from games.templatetags.lobby import rules_summary
from games.views.lobby.access import explains_refusals, find_room


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    style = request.GET.get("preset", "").strip().lower()
    if style not in STYLES:
        style = "durban"
    shown = STYLES[style]
    context = {
        "style": style,
        "styles": STYLE_NAMES,
        "rules": shown,
        "example": guide.example(shown),
        "power_cards": guide.power_cards(shown),
        "turn": guide.a_turn(shown),
        "penalties": list(guide.penalties(shown)),
        "chain": guide.penalty_chain(shown),
        "calls": list(guide.calls(shown)),
        "winning": guide.winning(shown),
        "deal": guide.the_deal(shown),
        "scored": [(card, shown.points[card]) for card in (shown.wild + "D", "KS", "6H", "AC")],
    }
    return render(request, "rules/page.html", context)


@require_safe
@never_cache
@explains_refusals
def room_rules(request: HttpRequest, code: str) -> HttpResponse:
    room = find_room(request, code)
    players = room.match.participants.count() if room.match else room.size
    return render(request, "rules/summary.html", rules_summary(room.rules, players))
