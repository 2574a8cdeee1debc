from datetime import datetime

from django.utils import timezone


def periods(moment: datetime | None = None) -> dict[str, str]:
    """The keys of the wins boards that a moment (by default, now) falls in. Weeks start on Monday."""
    day = timezone.localdate(moment)
    return {"week": f"{day:%G-W%V}", "month": f"{day:%Y-%m}", "all": "all"}
