from django.urls import path

from games.reviews.views import mistakes, pages

urlpatterns = [
    path("m/<slug:slug>/review/", pages.review, name="review"),
    path("m/<slug:slug>/review/<int:at>/", pages.try_again, name="try_again"),
    path("mistakes/", mistakes.next_mistake, name="mistakes"),
    path("mistakes/<slug:slug>/<int:at>/", mistakes.mistake, name="mistake"),
]
