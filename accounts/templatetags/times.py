"""Every moment that a page shows goes through `when`, so that it is read in the reader's own zone."""

from datetime import UTC, datetime

from django import template
from django.utils import dateformat, timezone
from django.utils.html import format_html

register = template.Library()

# In the site's zone, which is named, until static/js/site/times.js rewrites them.
STYLES = {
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
        dateformat.format(timezone.localtime(moment), STYLES[style]),
    )
