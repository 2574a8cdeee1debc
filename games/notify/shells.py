"""Pages that open with no signal.

A shell is a page that is the same for everyone. Once a script calls `keep` (static/notify/shells.js), the
service worker stores it, with every static file that its HTML names.
"""

SHELLS: dict[str, str] = {}


def register(url_name: str, stands_for: str) -> None:
    """`stands_for` is a regular expression for the paths that get this shell when the site cannot answer."""
    SHELLS[url_name] = stands_for
