from django.urls import path

from games.reviews.views import mistakes, pages, progress

urlpatterns = [
    path("m/<slug:slug>/review/", pages.review, name="review"),
    path("m/<slug:slug>/review/moments/", pages.folded, {"part": "moments"}, name="review_moments"),
    path("m/<slug:slug>/review/replay/", pages.folded, {"part": "walkthrough"}, name="review_replay"),
    path("m/<slug:slug>/review/<int:at>/", pages.try_again, name="try_again"),
    path("mistakes/", mistakes.next_mistake, name="mistakes"),
    path("mistakes/<slug:slug>/<int:at>/", mistakes.mistake, name="mistake"),
    path("you/progress/", progress.when_reviewed, {"template": "reviews/progress.html"}, name="progress"),
    path("you/form/", progress.when_reviewed, {"template": "reviews/form.html"}, name="recent_form"),
]
