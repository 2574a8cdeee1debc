from django import template
from django.conf import settings

from accounts import emails

register = template.Library()
register.simple_tag(emails.sends_mail)


@register.inclusion_tag("account/no_mail.html", takes_context=True)
def no_mail(context: template.Context) -> dict[str, object]:
    return {"request": context["request"], "host": settings.HOST_NAME, "contact": settings.HOST_CONTACT}
