from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from allauth.account import views as allauth_views
from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.adapter import Adapter
from accounts.emails import set_email
from accounts.forms import EmailForm, LoginForm, rendered_for
from accounts.models import Player
from accounts.recovery import codes
from accounts.sessions import log_out_others

ViewFunction = Callable[..., HttpResponseBase]


form_page = require_http_methods(["GET", "HEAD", "POST"])


def posted(request: HttpRequest) -> QueryDict | None:
    """A form's data, or None to leave it unbound."""
    return request.POST if request.method == "POST" else None


def stored_player(request: HttpRequest) -> Player:
    """A copy of the logged-in player, since an invalid ModelForm still changes its instance."""
    return Player.objects.get(pk=request.user.pk or 0)


def signed_up_visitor(request: HttpRequest) -> Player | None:
    """The visitor, if they have signed up."""
    return request.user if isinstance(request.user, Player) and not request.user.is_guest else None


def signed_up_only(view: ViewFunction) -> ViewFunction:
    """Django counts a guest as logged in. These pages need an account."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if signed_up_visitor(request) is None:
            return redirect_to_login(request.get_full_path())
        return view(request, *args, **kwargs)

    return guarded


class SignupView(allauth_views.SignupView):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if signed_up_visitor(request):
            return HttpResponseRedirect(get_next_redirect_url(request) or reverse("home"))
        return cast(HttpResponse, super().dispatch(request, *args, **kwargs))

    def get_initial(self) -> dict[str, Any]:
        return {"username": getattr(self.request.user, "nickname", "")}

    def form_valid(self, form: Any) -> HttpResponse:
        try:
            return super().form_valid(form)
        except IntegrityError:
            form.add_error("username", "Someone has just taken that name. Try another.")
            return self.form_invalid(form)

    def form_invalid(self, form: Any) -> HttpResponse:
        """Someone who never saw their sign-up succeed tries it again, and is let in."""
        name, password = form.data.get("username", ""), form.data.get("password1", "")
        login = LoginForm({"login": name, "password": password}, request=self.request)
        if Player.objects.named(name) and login.is_valid():
            return cast(HttpResponse, login.login(self.request, get_next_redirect_url(self.request)))
        return cast(HttpResponse, super().form_invalid(form))


class LogoutView(allauth_views.LogoutView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """A page that was rendered for someone else asks again, since a guest cannot log back in."""
        if not rendered_for(request.POST, request.user.pk):
            return redirect("account_logout")
        return super().post(request, *args, **kwargs)


@require_POST
def logout_others(request: HttpRequest) -> HttpResponse:
    if isinstance(request.user, Player) and rendered_for(request.POST, request.user.pk):
        log_out_others(request, request.user)
        messages.success(request, "Your other browsers are logged out.")
    else:
        messages.error(request, "Nothing was done: this browser’s login has changed.")
    return redirect("settings")


class ChangePasswordView(allauth_views.PasswordChangeView):
    def form_valid(self, form: Any) -> HttpResponse:
        """The new password ends the recovery code, so the player gets another."""
        response: HttpResponse = super().form_valid(form)
        codes.issue(self.request, form.user)
        return response


class ResetFromKeyView(allauth_views.PasswordResetFromKeyView):
    def logout(self) -> None:
        """allauth logs out whoever opens the link. A guest would lose their seat and history for good."""

    def form_valid(self, form: Any) -> HttpResponse:
        Adapter().unlock(self.reset_user)
        return super().form_valid(form)


@form_page
@signed_up_only
def email(request: HttpRequest) -> HttpResponse:
    player = stored_player(request)
    form = EmailForm(posted(request), player=player, initial={"email": player.email})
    if form.is_valid():
        set_email(player, form.cleaned_data["email"])
        messages.success(request, "E-mail address saved." if player.email else "E-mail address removed.")
        return redirect("settings")
    return render(request, "account/email.html", {"form": form})


@require_safe
def interrupted(request: HttpRequest) -> HttpResponse:
    """Where accounts.repeats sends a form whose first send may or may not have taken effect."""
    return render(request, "account/interrupted.html", {"back": get_next_redirect_url(request)})


@require_safe
def admin_login(request: HttpRequest) -> HttpResponse:
    """Staff log in like everyone else, under the same limits."""
    player = signed_up_visitor(request)
    if player is None:
        return redirect_to_login(request.GET.get("next") or reverse("admin:index"))
    if not player.is_staff:
        raise PermissionDenied("The admin is for staff.")
    return redirect("admin:index")
