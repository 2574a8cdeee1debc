from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.emails import sends_mail
from accounts.views import stored_player
from common.heavy import heavy
from durban_league.hosting import mail
from durban_league.hosting.models import Probe
from games.web.views import action


# Heavy, since a mail server that does not answer holds the thread.
@heavy("POST")
@admin.site.admin_view
@action
def send_test_mail(request: HttpRequest) -> HttpResponse:
    player = stored_player(request)
    if not player.is_superuser:
        raise PermissionDenied("Only a superuser can test the mail.")
    if not sends_mail():
        messages.error(request, "Nothing was sent: no mail server is set. Set EMAIL_URL.")
    elif not player.email:
        messages.error(request, "Nothing was sent: add your e-mail address first.")
    else:
        failure = mail.send_test(player.email)
        Probe.record(Probe.TEST_MAIL, failure)
        if failure:
            messages.error(request, f"The test message was not sent. {failure}")
        else:
            taken = f"The mail server took the test message for {player.email}."
            messages.success(request, f"{taken} Check that it reaches you, and look in your spam too.")
    return redirect("admin:index")
