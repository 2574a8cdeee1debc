from django.contrib import messages
from django.db.models import Max
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRefresh

from accounts.views import posted
from common.heavy import heavy, takes_a_file
from games.league.imports import storing, uploads
from games.league.imports.forms import NightPreview, TablePreview, UploadForm
from games.league.imports.reading import nights
from games.league.locking import check_active
from games.league.models import Club, Import
from games.league.views.access import action, find_club, form_page, organiser
from games.web.forms import refusals_on, reporting
from games.web.paging import Listing
from games.web.visitor import by_htmx

LISTED = 20


@heavy("POST")
@takes_a_file
@form_page
def upload(request: HttpRequest, slug: str) -> HttpResponse:
    club = find_club(request, slug)
    by = organiser(request, club)
    check_active(club)
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        uploads.UPLOADS.spend(by.pk)
        with refusals_on(form):
            return redirect(uploads.keep(club, by, form.sheets()))
    listing = Listing(request, {}, LISTED)
    latest = storing.stored(club).order_by().values("event", "season").annotate(last=Max("at")).values("last")
    records = storing.stored(club).filter(at__in=latest).select_related("event", "season").reverse()
    context = {"club": club, "form": form, "records": listing.trim(records[listing.window]), "page": listing}
    return render(request, "league/imports/upload.html", context)


@heavy("GET", "HEAD", "POST")
@never_cache
@form_page
def preview(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    club = find_club(request, slug)
    by = organiser(request, club)
    kept = club.uploads.filter(pk=pk, by=by).first()
    if by_htmx(request) and (kept is None or kept.stored_as):
        return HttpResponseClientRefresh()
    if kept is None:
        messages.error(request, "That preview has closed. Choose the file again.")
        return redirect("club_import", club.slug)
    if kept.stored_as:
        return _show(club, kept.stored_as)
    # A workbook opens at its first night, if it has one.
    sheets = dict(enumerate(uploads.sheets_of(kept), 1))
    first = next((number for number, sheet in sheets.items() if nights.header_of(sheet)), 1)
    listing = Listing(request, {"sheet": {str(n): sheets[n].name for n in (first, *sheets)}}, 1)
    sheet, confirmed = sheets[int(listing.shown["sheet"])], request.method == "POST"
    kind = NightPreview if nights.header_of(sheet) else TablePreview
    form = kind(request.POST if confirmed else request.GET, by, kept, sheet, confirmed=confirmed)
    if form.is_valid():
        with refusals_on(form):
            record = form.save(request.POST.get("shown", ""))
            messages.success(request, "Stored. You can undo it under “Bring in results”.")
            return _show(club, record)
        # Another tab may have stored it meanwhile.
        if twin := Import.objects.filter(pk__in=club.uploads.filter(pk=pk).values("stored_as")).first():
            return _show(club, twin)
    context = {"club": club, "form": form, "tabs": listing.tabs()["sheet"], "sheet": listing.shown["sheet"]}
    return render(request, kind.template, context)


@heavy("POST")
@action
def undo(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    club = find_club(request, slug)
    by = organiser(request, club)
    record = club.imports.filter(pk=pk).first()
    if record is None:
        raise Http404("There is no such import.")
    with reporting(request, "Undone. The results are as they were before it."):
        storing.undo(record, by)
    return redirect("club_import", club.slug)


def _show(club: Club, record: Import) -> HttpResponse:
    return redirect(record.target) if record.target else redirect("club_import", club.slug)
