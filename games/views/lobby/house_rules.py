"""The page where a player saves, plays and deletes their house rules."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods, require_POST

from accounts.guests import player_or_guest
from games.rooms.house_rules import SaveAsForm, saved_by, saved_games
from games.rooms.rules_form import RulesForm
from games.views.lobby.access import explains_refusals, visitor


@require_http_methods(["GET", "HEAD", "POST"])
@cache_control(private=True, no_cache=True)
@explains_refusals
def house_rules(request: HttpRequest) -> HttpResponse:
    player = visitor(request)
    sent = request.POST if request.method == "POST" else None
    form = RulesForm(sent, saved=saved_games(player))
    save_form = SaveAsForm(player, sent, required=True)
    if form.is_valid() and save_form.is_valid():
        save_form.save(player_or_guest(request), form.rules)
        messages.success(request, "Your house rules are saved.")
        return redirect("house_rules")
    context = {"form": form, "save_form": save_form, "kept": saved_by(player)}
    return render(request, "rules/house_rules.html", context)


@require_POST
def delete(request: HttpRequest, number: int) -> HttpResponse:
    """Rules that are gone already, or are someone else's, are left as they are."""
    for saved in saved_by(visitor(request)):
        if saved.pk == number:
            saved.delete()
            messages.success(request, f"“{saved.name}” is deleted.")
    return redirect("house_rules")
