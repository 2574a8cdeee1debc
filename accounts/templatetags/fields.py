from django import template
from django.forms import BoundField

register = template.Library()


@register.simple_tag
def shown_value(field: BoundField) -> str:
    """The hidden initial value that Django adds to a whole field, for one rendered option by option."""
    return field.as_hidden(only_initial=True)
