from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag(takes_context=True)
def place(context: template.Context, route: str, *also: str) -> SafeString:
    """A header link's attributes. It is current at its own page, below it, and below the paths in `also`.

    It is also current on a page that sets `under` to its route, so that the header need name no feature.
    """
    url = reverse(route)
    # A waiting room's header is also rendered for sockets, with no request.
    path = getattr(context.get("request"), "path", "")
    if not (path.startswith((url, *also)) or context.get("under") == route):
        return format_html('href="{}"', url)
    return format_html('href="{}" aria-current="{}"', url, "page" if path == url else "true")
