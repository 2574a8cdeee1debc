from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header

from accounts.forms import ConfirmedForm, PreferencesForm
from accounts.guests import player_or_guest
from accounts.limits import client_address
from accounts.models import Player
from accounts.views import posted, stored_player
from common.heavy import heavy
from games.players.deletion import delete_account
from games.players.export import export
from games.rooms.occupants import redraw_seats
from games.web.downloads import DOWNLOADS
from games.web.views import form_page, fresh_page


@form_page
def settings_page(request: HttpRequest) -> HttpResponse:
    shown = stored_player(request) if request.user.is_authenticated else Player(is_guest=True)
    form = PreferencesForm(posted(request), instance=shown)
    if form.is_valid():
        player = player_or_guest(request)
        # A new guest gets all that the page showed, its avatar included.
        changes = form.changes() if shown.pk else form.cleaned_data
        for name, value in changes.items():
            setattr(player, name, value)
        player.save(update_fields=list(changes))
        if {"nickname", "avatar", "forced_moves"} & changes.keys():
            redraw_seats(player)
        messages.success(request, "Settings saved.")
        return redirect("settings")
    return render(request, "account/settings.html", {"form": form})


@heavy("GET", "HEAD")
@fresh_page
@login_required
def download_data(request: HttpRequest) -> HttpResponse:
    DOWNLOADS.spend(client_address(request))
    data = export(stored_player(request))
    response = JsonResponse(data, json_dumps_params={"ensure_ascii": False})
    response["Content-Disposition"] = content_disposition_header(True, "durban-league.json") or ""
    return response


@heavy("POST")
@form_page
@login_required
def delete(request: HttpRequest) -> HttpResponse:
    player = stored_player(request)
    form = ConfirmedForm(posted(request), player=player)
    if form.is_valid():
        delete_account(player)
        logout(request)
        messages.success(request, "Your account has been deleted.")
        return redirect("home")
    return render(request, "account/delete.html", {"form": form})
