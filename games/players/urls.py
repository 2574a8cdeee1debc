from django.urls import path

from games.players.views import notes, other_browser, settings, you

urlpatterns = [
    path("you/", you.you, name="you"),
    path("t/<slug:code>/other-browser/", other_browser.other_browser, name="other_browser"),
    path("t/<slug:code>/other-browser/<str:token>/", other_browser.take_seat, name="take_seat"),
    path("notes/<int:pk>/read/", notes.read, name="read_note"),
    path("accounts/settings/", settings.settings_page, name="settings"),
    path("accounts/data.json", settings.download_data, name="download_data"),
    path("accounts/delete/", settings.delete, name="delete_account"),
]
