"""The panel in Settings, and the offers on other pages. Each answers by going back, with a message."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.csrf import csrf_exempt

from accounts.emails import sends_mail
from accounts.guests import player_or_guest
from accounts.limits import TooOften
from accounts.models import Player
from common.address import trusted_origin
from games.notify import choices, mail, subscriptions
from games.notify.messages import KINDS
from games.notify.models import Medium, Subscription
from games.refusals import Refused
from games.web.views import ViewFunction, action
from games.web.visitor import logged_in, own_path, visitor

OUT_OF_DATE = "That form is out of date. Try again."


def redirects_back(act: Callable[[HttpRequest], str]) -> ViewFunction:
    """An action that returns a message, which is shown on the page that the form came from."""

    @action
    @wraps(act)
    def view(request: HttpRequest) -> HttpResponse:
        try:
            messages.success(request, act(request))
        except (Refused, TooOften) as refusal:
            messages.error(request, str(refusal))
        return redirect(own_path(request.POST.get("next", "")) or "settings")

    return view


@redirects_back
def choose(request: HttpRequest) -> str:
    wanted = {medium: set(request.POST.getlist(medium)) for medium in Medium}
    if not all(kinds <= KINDS.keys() for kinds in wanted.values()):
        raise Refused(OUT_OF_DATE)
    player = player_or_guest(request)
    if not player.email:
        del wanted[Medium.MAIL]
    for medium, ticked in wanted.items():
        stored = choices.chosen(player, medium)
        # Apply only what was changed on this page, since another page may have saved meanwhile.
        shown = set(request.POST.get(f"shown_{medium}", " ".join(stored)).split())
        wanted[medium] = (stored - (shown - ticked)) | (ticked - shown)
        choices.stop_asking(request, stored - wanted[medium])
        choices.choose(player, medium, wanted[medium])

    said = ["Your notifications are updated."]
    if "here" not in request.POST:
        if request.POST.get("shown_here") != "off":
            subscriptions.unsubscribe(request)
    elif given := request.POST.get("subscription"):
        subscriptions.subscribe(request, player, subscriptions.read(given))
    if wanted[Medium.PUSH] and not Subscription.objects.filter(player=player).exists():
        said.append("No browser takes your pushes yet.")
    if wanted.get(Medium.MAIL) and not mail.mailboxes().filter(player=player).exists():
        said.append(_start_mail(request, player))
    return " ".join(said)


@redirects_back
def answer_offer(request: HttpRequest) -> str:
    kind, answer = KINDS.get(request.POST.get("offer", "")), request.POST.get("answer")
    if not (kind and kind.offer and (player := visitor(request))):
        raise Refused(OUT_OF_DATE)
    kinds = [kind.name, *kind.offer.includes]
    if answer == Medium.PUSH:
        subscriptions.subscribe(request, player, subscriptions.read(request.POST.get("subscription", "")))
        choices.opt_in(player, Medium.PUSH, kinds)
        return "This browser will tell you. You can change that in Settings."
    said = "You won’t be asked again here. Notifications are in Settings."
    if answer == Medium.MAIL:
        said = _start_mail(request, player)
        choices.opt_in(player, Medium.MAIL, kinds)
    choices.stop_asking(request, [kind.name])
    return said


@redirects_back
def start_mail(request: HttpRequest) -> str:
    return _start_mail(request, logged_in(request))


@csrf_exempt
@action
def renew(request: HttpRequest) -> HttpResponse:
    """Sent by the service worker, which has no CSRF token. Other sites cannot post JSON, so it is safe."""
    if request.content_type != "application/json":
        return HttpResponse(status=415)
    try:
        address = subscriptions.read(request.body.decode(errors="replace"))
        if isinstance(request.user, Player) and subscriptions.wanted_here(request):
            subscriptions.subscribe(request, request.user, address)
    except (Refused, TooOften) as refusal:
        return HttpResponse(str(refusal), content_type="text/plain; charset=utf-8", status=400)
    return HttpResponse(status=204)


def _start_mail(request: HttpRequest, player: Player) -> str:
    if mail.mailboxes().filter(player=player, confirmed=True).update(stopped=False):
        said = f"E-mails will go to {player.email}."
    else:
        mail.ask_to_confirm(player, trusted_origin(request))
        said = f"To start the e-mails, open the link that we are sending to {player.email}."
    return said if sends_mail() else "This site has no mail server, so no e-mail will reach you."
