from django.urls import path

from durban_league.hosting.views.mail import send_test_mail
from durban_league.hosting.views.setup import setup

urlpatterns = [
    path("setup/<str:token>/", setup, name="setup"),
    path("admin/test-mail/", send_test_mail, name="send_test_mail"),
]
