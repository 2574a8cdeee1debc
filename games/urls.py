from django.urls import include, path

urlpatterns = [
    path("", include("games.rooms.urls")),
    path("", include("games.standings.urls")),
    path("", include("games.players.urls")),
    path("", include("games.reviews.urls")),
    path("", include("games.notify.urls")),
    path("daily/", include("games.daily.urls")),
    path("ladder/", include("games.ladder.urls")),
    path("learn/", include("games.learn.urls")),
    path("friends/", include("games.friends.urls")),
    path("", include("games.league.urls")),
    path("", include("games.moderation.urls")),
]
