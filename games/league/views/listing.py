"""Adding members by name."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.league.membership import listing
from games.league.views.access import find_club, form_page, organiser
from games.refusals import NotAllowed, Refused


@form_page
def list_members(request: HttpRequest, slug: str) -> HttpResponse:
    """What could not be read stays in the box, to be mended and sent again."""
    club = find_club(request, slug)
    by = organiser(request, club)
    context: dict[str, Any] = {"club": club}
    if request.method == "POST":
        typed = request.POST.get("names", "").replace("\0", "")
        try:
            outcome = listing.add_pasted(club, by, typed)
            if not any(outcome):
                raise Refused("There are no names here. Type or paste at least one.")
        except NotAllowed:
            raise
        except Refused as error:
            context |= {"typed": typed, "problem": str(error)}
        else:
            context |= {"typed": "\n".join(text for text, _ in outcome.faults), "outcome": outcome}
    return render(request, "league/membership/list.html", context)
