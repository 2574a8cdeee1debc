from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.live.messaging import notes
from games.models import Note
from games.web.views import action
from games.web.visitor import by_htmx


@action
def read(request: HttpRequest, pk: int) -> HttpResponse:
    note = Note.objects.filter(pk=pk, player=request.user.pk).first()
    if note:
        notes.mark_read(note)
    return HttpResponse(status=204) if by_htmx(request) else redirect((note and note.path) or "home")
