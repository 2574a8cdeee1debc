from typing import Any

from django import template

from games.moderation import overview

register = template.Library()

# In the units of the chart's viewBox.
BAR_PITCH, BAR_HEIGHT = 30, 90


@register.inclusion_tag("moderation/overview.html", takes_context=True)
def site_overview(context: dict[str, Any]) -> dict[str, Any]:
    charts = {"Matches a day": overview.matches_a_day(), "Sign-ups a day": overview.sign_ups_a_day()}
    return {
        **overview.now(),
        "perms": context["perms"],
        "charts": [
            {"title": title, "bars": _bars(days), "total": sum(day.total for day in days)}
            for title, days in charts.items()
        ],
    }


def _bars(days: list[overview.DayTotal]) -> list[dict[str, Any]]:
    most = max(1, *(day.total for day in days))
    return [
        {**day._asdict(), "x": BAR_PITCH * place, "height": max(1, round(BAR_HEIGHT * day.total / most))}
        for place, day in enumerate(days)
    ]
