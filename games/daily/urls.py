from django.urls import path

from games.daily import views

urlpatterns = [
    path("", views.daily, name="daily"),
    path("sharing/", views.sharing, name="daily_sharing"),
    path("<str:day>/", views.daily_on, name="daily_on"),
]
