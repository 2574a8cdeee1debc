from django.urls import path

from games.daily import views

urlpatterns = [
    path("", views.daily, name="daily"),
    path("<str:day>/", views.daily_on, name="daily_on"),
]
