from django import template
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.live.messaging import topics

register = template.Library()


@register.simple_tag(takes_context=True)
def follow(context: Context, topic: str) -> SafeString:
    """Attributes that keep an element live. It needs an id, and a way to fetch itself when it is behind:

    <div id="standings" {% follow event.topic %} hx-get="…" hx-trigger="topic-changed" hx-swap="morph">
    """
    signed = topics.issue_token(topic, context["user"].pk)
    return format_html('data-topic="{}" data-topic-token="{}"', topic, signed)
