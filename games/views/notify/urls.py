from django.urls import path

from games.views.notify import app, choosing, links

urlpatterns = [
    path("manifest.webmanifest", app.manifest, name="manifest"),
    path("service-worker.js", app.service_worker, name="service_worker"),
    path("notifications/", choosing.choose, name="choose_notifications"),
    path("notifications/offer/", choosing.answer_offer, name="answer_offer"),
    path("notifications/mail/", choosing.start_mail, name="start_mail"),
    path("notifications/confirm/<slug:key>/", links.confirm, name="confirm_mail"),
    path("notifications/stop/<slug:key>/", links.stop, name="stop_mail"),
]
