"""Our own pages, and only those of allauth's that the site uses."""

from allauth.account import views as allauth
from django.urls import path, re_path

from accounts import views
from accounts.recovery import views as recovery
from common.heavy import heavy

hashing = heavy("POST")

urlpatterns = [
    path("signup/", hashing(views.SignupView.as_view()), name="account_signup"),
    path("login/", hashing(allauth.login), name="account_login"),
    path("logout/", views.LogoutView.as_view(), name="account_logout"),
    path("logout/others/", views.logout_others, name="logout_others"),
    path("recover/", hashing(recovery.recover), name="recover"),
    path("recovery-code/", hashing(recovery.new_code), name="new_recovery_code"),
    path("recovery-code/download/", recovery.download, name="download_recovery_code"),
    path("recovery-code/put-away/", recovery.put_away, name="put_recovery_away"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("interrupted/", views.interrupted, name="interrupted"),
    path("email/", hashing(views.email), name="account_email"),
    path(
        "password/change/",
        hashing(views.signed_up_only(views.ChangePasswordView.as_view())),
        name="account_change_password",
    ),
    path("password/reset/", allauth.password_reset, name="account_reset_password"),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    path(
        "password/reset/key/done/",
        allauth.password_reset_from_key_done,
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>[-\w]+)/$",
        hashing(views.ResetFromKeyView.as_view()),
        name="account_reset_password_from_key",
    ),
]
