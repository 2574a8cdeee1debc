"""Every moment that a page shows goes through `when`, so that it is read in the reader's own zone."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from django import template
from django.contrib import admin
from django.utils import dateformat, timezone
from django.utils.html import format_html

register = template.Library()

# In the site's zone, which is named, until static/web/times.js rewrites them.
FORMATS = {
    "full": "j M Y, H:i T",
    "weekday": "D j M, H:i T",
    "time": "H:i T",
    "date": "j M Y",
    "month": "M Y",
}


@register.filter
def when(moment: datetime | None, style: str = "full") -> str:
    if not moment:
        return ""
    return format_html(
        '<time datetime="{}" data-when="{}">{}</time>',
        moment.astimezone(UTC).isoformat(timespec="seconds"),
        style,
        dateformat.format(timezone.localtime(moment), FORMATS[style]),
    )


def when_column(field: str, label: str) -> Callable[[Any, Any], str]:
    """A ModelAdmin column that shows a time in the reader's zone. The admin would use the server's."""

    @admin.display(description=label, ordering=field)
    def column(self: Any, row: Any) -> str:
        return when(getattr(row, field)) or "-"

    return column
