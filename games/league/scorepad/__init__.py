"""The scorepad, for games with real cards (L22). It runs in the browser: static/league/scorepad/."""
