from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from accounts.forms import rendered_for
from accounts.models import Player
from accounts.recovery import codes
from accounts.sessions import log_in
from accounts.views import posted
from common.heavy import heavy
from durban_league.hosting import first_admin
from durban_league.hosting.forms import FirstAdminForm
from games.web.views import fresh_form_page


@heavy("POST")
@csrf_exempt
def setup(request: HttpRequest, token: str) -> HttpResponse:
    """Keeps the token out of Referer. The CSRF check comes inside, so that its refusal does so too."""
    response = _make_admin(request, token=token)
    # With "no-referrer", browsers would send the form with `Origin: null`, which that check refuses.
    response["Referrer-Policy"] = "strict-origin"
    return response


@csrf_protect
@fresh_form_page
def _make_admin(request: HttpRequest, token: str) -> HttpResponse:
    if not first_admin.link_works(token):
        return _dead_link(request)
    form = FirstAdminForm(posted(request))
    # Logging in hands a guest's matches to the account, so the page must have named that guest.
    if isinstance(request.user, Player) and not rendered_for(request.POST, request.user.pk):
        form.add_error(None, f"Nothing was done: this browser is now {request.user.name}.")
    if form.is_valid():
        try:
            admin = first_admin.use_link(token, form.cleaned_data["username"], form.cleaned_data["password"])
        except IntegrityError:
            form.add_error("username", "Someone has just taken that name. Try another.")
        else:
            if admin is None:
                return _dead_link(request)
            log_in(request, admin)
            codes.issue(request, admin)
            return redirect("admin:index")
    return render(request, "hosting/setup.html", {"form": form})


def _dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "hosting/dead_link.html", status=404)
