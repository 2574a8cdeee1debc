from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.adapter import Adapter
from accounts.forms import ConfirmedForm, rendered_for
from accounts.recovery import codes
from accounts.recovery.forms import NO_MATCH, RecoveryForm
from accounts.views import form_page, posted, signed_up_only, signed_up_visitor, stored_player


@never_cache
@form_page
def recover(request: HttpRequest) -> HttpResponse:
    form, going_to = RecoveryForm(posted(request), request=request), get_next_redirect_url(request)
    if form.is_valid():
        player = form.player
        if not player.is_active:
            return redirect("account_inactive")
        if codes.spend(request, player, form.cleaned_data["password"]):
            Adapter().unlock(player)
            # A thief may have put in an address of their own, to reset the password again.
            check = " Check that the e-mail address in Settings is yours." if player.email else ""
            messages.success(request, f"Your password is set, and your other browsers are logged out.{check}")
            return HttpResponseRedirect(going_to or reverse("home"))
        form.add_error(None, NO_MATCH)
    return render(request, "account/recovery/recover.html", {"form": form, "next": going_to})


@form_page
@signed_up_only
def new_code(request: HttpRequest) -> HttpResponse:
    player = stored_player(request)
    form = ConfirmedForm(posted(request), player=player)
    if form.is_valid():
        codes.issue(request, player)
        return redirect("settings")
    return render(request, "account/recovery/new.html", {"form": form})


@never_cache
@require_safe
@signed_up_only
def download(request: HttpRequest) -> HttpResponse:
    if not (code := codes.to_show(request, stored_player(request))):
        messages.info(request, "Your recovery code can’t be shown again, but you can make a new one.")
        return redirect("new_recovery_code")
    context = {"code": code, "link": request.build_absolute_uri(reverse("recover"))}
    response = render(request, "account/recovery/code.txt", context, "text/plain; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, "durban-league-recovery.txt") or ""
    return response


@require_POST
def put_away(request: HttpRequest) -> HttpResponse:
    if (player := signed_up_visitor(request)) and rendered_for(request.POST, player.pk):
        codes.put_away(player, request.POST.get("seed", ""))
    if "HX-Request" in request.headers:
        return HttpResponse()
    return HttpResponseRedirect(get_next_redirect_url(request) or reverse("home"))
