"""The page where a player saves, edits, plays and deletes their house rules."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.guests import player_or_guest
from games.refusals import Refused
from games.rooms.choosing.house_rules import SaveAsForm, saved_by, saved_rulesets
from games.rooms.choosing.rules_form import RulesForm
from games.web.views import action, form_page
from games.web.visitor import visitor


@form_page
def house_rules(request: HttpRequest) -> HttpResponse:
    player = visitor(request)
    sent = request.POST if request.method == "POST" else None
    kept = saved_by(player)
    # Rules that were deleted while they were being edited are saved afresh.
    editing = next((saved for saved in kept if saved.key == request.GET.get("edit")), None)
    # An edit starts from the nearest preset, so that the form marks what differs from that.
    form = RulesForm(sent, rules=editing.rules) if editing else RulesForm(sent, saved=saved_rulesets(player))
    save_form = SaveAsForm(player, sent, required=True, editing=editing)
    if form.is_valid() and save_form.is_valid():
        try:
            save_form.save(player_or_guest(request), form.rules)
        except Refused as error:
            save_form.add_error("save_as", str(error))
        else:
            messages.success(request, "Your house rules are saved.")
            return redirect("house_rules")
    context = {"form": form, "save_form": save_form, "kept": [] if editing else kept, "editing": editing}
    return render(request, "rooms/rules/house_rules.html", context)


@action
def delete(request: HttpRequest, number: int) -> HttpResponse:
    """Rules that are gone already, or are someone else's, are left as they are."""
    for saved in saved_by(visitor(request)):
        if saved.pk == number:
            saved.delete()
            messages.success(request, f"“{saved.name}” is deleted.")
    return redirect("house_rules")
