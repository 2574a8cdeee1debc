from django import template

from accounts.recovery.notice import Notice, for_page

register = template.Library()


@register.simple_tag(takes_context=True)
def recovery_notice(context: template.Context) -> Notice:
    # Error pages and shells are rendered without a request.
    return for_page(context["request"]) if "request" in context else Notice()
