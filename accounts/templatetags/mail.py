from django import template
from django.conf import settings

from accounts import emails

register = template.Library()
register.simple_tag(emails.sends_mail)


@register.inclusion_tag("account/no_mail.html")
def no_mail() -> dict[str, str]:
    return {"host": settings.HOST_NAME, "contact": settings.HOST_CONTACT}
