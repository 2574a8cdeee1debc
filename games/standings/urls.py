from django.urls import path

from games.standings.views import leaderboard, match, profile

urlpatterns = [
    path("m/<slug:slug>/", match.match_page, name="match"),
    path("m/<slug:slug>/record.json", match.match_record, name="match_record"),
    path("players/<str:username>/", profile.profile, name="profile"),
    path("players/<str:username>/matches.csv", profile.history_csv, name="history_csv"),
    path("leaderboard/", leaderboard.leaderboard, name="leaderboard"),
]
