"""Staff are asked before an action destroys something, or a form overwrites what they have not seen."""

from collections.abc import Callable
from copy import copy
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.crypto import salted_hmac

Action = Callable[[Any, HttpRequest, QuerySet[Any]], None]


def asks_first(
    question: str, warning: str, describe: Callable[[Any], str] = str
) -> Callable[[Action], Callable[..., HttpResponse | None]]:
    """Goes under `@admin.action`. It shows a confirmation page that lists the rows, and refuses if
    `describe` gives something different for any of them by the time that is confirmed."""

    def decorate(act: Action) -> Callable[..., HttpResponse | None]:
        @wraps(act)
        def action(admin: Any, request: HttpRequest, queryset: QuerySet[Any]) -> HttpResponse | None:
            if queryset[: admin.list_per_page + 1].count() > admin.list_per_page:
                refusal = f"Select at most {admin.list_per_page} {admin.opts.verbose_name_plural} at once."
                admin.message_user(request, refusal, messages.ERROR)
                return None
            rows = [(row.pk, describe(row)) for row in queryset]
            listed = salted_hmac("listed", repr(sorted(rows))).hexdigest()
            if "confirmed" not in request.POST:
                context = {
                    **admin.admin_site.each_context(request),
                    "title": question,
                    "warning": warning,
                    "rows": rows,
                    "listed": listed,
                    "action": act.__name__,
                    "opts": admin.opts,
                }
                return TemplateResponse(request, "admin/ask_first.html", context)
            if request.POST.get("listed", listed) == listed:
                act(admin, request, queryset)
            else:
                refusal = "Nothing was done: that has changed since you were asked. Look again."
                admin.message_user(request, refusal, messages.ERROR)
            return None

        return action

    return decorate


class _Fingerprint(forms.CharField):
    widget = forms.HiddenInput

    def has_changed(self, initial: Any, data: Any) -> bool:
        return False


class SeenForm(forms.Form):
    """Refuses, once, to save over a change made since the form was shown. Its fieldsets must list `seen`."""

    seen = _Fingerprint(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        stored = [(name, self.initial.get(name)) for name in self.fields if name != "seen"]
        self.initial["seen"] = salted_hmac("seen", repr(stored)).hexdigest()

    def full_clean(self) -> None:
        super().full_clean()
        if self.data.get("seen", "") not in ("", self.initial["seen"]):
            data: Any = copy(self.data)
            data["seen"] = self.initial["seen"]
            self.data = data
            self.add_error(None, self.conflict())

    def conflict(self) -> str:
        differing = [str(self[name].label) for name in self.changed_data if not self[name].is_hidden]
        return (
            "Not saved: someone else changed this after you opened it. Open it again to see their change, "
            f"or save again to overwrite: {', '.join(differing) or 'nothing'}."
        )
