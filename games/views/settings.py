from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.forms import PreferencesForm
from accounts.guests import player_or_guest
from accounts.models import Player


@require_http_methods(["GET", "HEAD", "POST"])
def settings_page(request: HttpRequest) -> HttpResponse:
    # A copy, so that a refused name does not show in the page's header.
    player = Player.objects.filter(pk=request.user.pk).first() or Player(is_guest=True)
    form = PreferencesForm(request.POST if request.method == "POST" else None, instance=player)
    if form.is_valid():
        Player.objects.filter(pk=player_or_guest(request).pk).update(**form.cleaned_data)
        messages.success(request, "Settings saved.")
        return redirect("settings")
    return render(request, "account/settings.html", {"form": form})
