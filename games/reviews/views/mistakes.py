"""Practising the positions in which a player slipped."""

from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django_htmx.http import HttpResponseClientRefresh

from games.reviews.asking import ask_for_recent
from games.reviews.models import Slip
from games.reviews.progress import note_try, slips_to_practise
from games.reviews.views.choosing import LONGEST_MOVE, choice, moment_of
from games.web.views import fresh_form_page, fresh_page
from games.web.visitor import by_htmx, visitor


@fresh_page
def next_mistake(request: HttpRequest) -> HttpResponse:
    player = visitor(request)
    slip = slips_to_practise(player).select_related("participant__match").first() if player else None
    awaited = player is not None and ask_for_recent(player)
    if by_htmx(request):
        return HttpResponse(status=204) if awaited and not slip else HttpResponseClientRefresh()
    if slip:
        return redirect("mistake", slip.participant.match.slug, slip.at)
    return render(request, "reviews/waiting.html" if awaited else "reviews/no_mistakes.html")


@fresh_form_page
def mistake(request: HttpRequest, slug: str, at: int) -> HttpResponse:
    """Only its own player reaches it, so the match's privacy and any embargo hold."""
    if (player := visitor(request)) is None:
        raise Http404("That is not one of your positions.")
    own = Slip.objects.filter(participant__player=player).select_related("participant__match")
    slip = get_object_or_404(own, participant__match__slug=slug, at=at)
    moment = moment_of(request, slip.participant.match, at)
    assert moment is not None
    context = choice(slip.participant.match, moment, request.POST or request.GET)
    if request.method == "POST":
        if context.get("tried"):
            note_try(slip, context["tried"].verdict)
        chosen = {key: request.POST.get(key, "")[:LONGEST_MOVE] for key in {"card", "move"} & {*request.POST}}
        return redirect(f"{request.path}?{urlencode(chosen)}")
    return render(request, "reviews/mistake.html", {**context, "left": slips_to_practise(player).count()})
