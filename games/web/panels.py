"""How a feature adds to a page that is not its own.

The page marks a place with `{% panels "header" %}`, and the feature has a `FEATURE/panels/header.html`.
"""

from bisect import insort
from collections import defaultdict

from django.conf import settings

PANELS: dict[str, list[tuple[int, str]]] = defaultdict(list)


def register(feature: str, order: int) -> None:
    """Call this as the app loads. Where features share a place, the lower `order` comes first."""
    for file in (settings.BASE_DIR / "templates" / feature / "panels").glob("*.html"):
        insort(PANELS[file.stem], (order, f"{feature}/panels/{file.name}"))
