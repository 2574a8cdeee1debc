from django.urls import path

from games.notify.views import app, choosing, home_screen, links
from games.players.views.other_browser import take_seat

urlpatterns = [
    path("manifest.webmanifest", app.manifest, name="manifest"),
    path("service-worker.js", app.service_worker, name="service_worker"),
    path("home-screen/", home_screen.home_screen, name="home_screen"),
    path("home-screen/<str:token>/", take_seat, name="home_screen_guest"),
    path("notifications/renew/", choosing.renew, name="renew_subscription"),
    path("notifications/", choosing.choose, name="choose_notifications"),
    path("notifications/offer/", choosing.answer_offer, name="answer_offer"),
    path("notifications/mail/", choosing.start_mail, name="start_mail"),
    path("notifications/confirm/<slug:key>/", links.confirm, name="confirm_mail"),
    path("notifications/stop/<slug:key>/", links.stop, name="stop_mail"),
]
