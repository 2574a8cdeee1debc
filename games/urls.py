from django.urls import include, path

from games.views import daily, ladder, leaderboard, match, other_browser, profile, settings, slow, table

urlpatterns = [
    path("", include("games.views.lobby.urls")),
    path("", include("games.views.moderation.urls")),
    path("", include("games.views.notify.urls")),
    path("t/<slug:code>/other-browser/", other_browser.other_browser, name="other_browser"),
    path("t/<slug:code>/other-browser/<str:token>/", other_browser.take_seat, name="take_seat"),
    path("t/<slug:code>/scores/", table.score_sheet, name="score_sheet"),
    path("t/<slug:code>/slow/", slow.strip, name="slow_strip"),
    path("t/<slug:code>/missed/", slow.missed, name="missed"),
    path("games/", slow.game_list, name="game_list"),
    path("accounts/forced-moves/", slow.forced_moves, name="forced_moves"),
    path("accounts/preferences/", table.preferences, name="preferences"),
    path("m/<slug:slug>/", match.match_page, name="match"),
    path("m/<slug:slug>/record.json", match.match_record, name="match_record"),
    path("", include("games.views.reviews.urls")),
    path("players/<str:username>/", profile.profile, name="profile"),
    path("players/<str:username>/matches.csv", profile.history_csv, name="history_csv"),
    path("daily/", daily.daily, name="daily"),
    path("daily/<str:day>/", daily.daily_on, name="daily_on"),
    path("ladder/", ladder.ladder, name="ladder"),
    path("friends/", include("games.views.friends.urls")),
    path("", include("games.views.league.urls")),
    path("leaderboard/", leaderboard.leaderboard, name="leaderboard"),
    path("accounts/settings/", settings.settings_page, name="settings"),
    path("accounts/data.json", settings.download_data, name="download_data"),
    path("accounts/delete/", settings.delete, name="delete_account"),
]
