from django import template
from django.utils.safestring import mark_safe

from games.web.panels import PANELS

register = template.Library()


@register.simple_tag(takes_context=True)
def panels(context: template.Context, place: str) -> str:
    """Panels share the page's context, so a later one can reuse what an earlier one looked up."""
    engine = template.Engine.get_default()
    return mark_safe("".join(engine.get_template(name).render(context).strip() for _, name in PANELS[place]))
