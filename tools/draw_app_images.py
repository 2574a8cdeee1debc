"""Draws the home-screen icons and the link preview into static/img/app/ from the site's own pictures.

Run it after changing the logo or the cards: `uv run tools/draw_app_images.py`.
"""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

STATIC = Path(__file__).resolve().parent.parent / "static"
SHEETS = "".join(f'<link rel="stylesheet" href="web/{name}.css">' for name in ("tokens", "base", "cards"))

# Phones crop an icon to their own shape, and keep only the middle four fifths for certain.
ICON = """<style>
  html, body { display: grid; place-items: center; background: var(--ocean) }
  img { width: 86vw }
</style>
<img src="img/logo.svg">"""

# Chat apps may crop it to its middle square, so nothing that matters is outside that.
PREVIEW = """<link rel="stylesheet" href="rooms/home.css">
<style>
  body { overflow: hidden; text-align: center }
  .hero-hand { width: 920px; margin: 8px auto 4px }
  .hero-hand [data-card] { animation: none }
  h1 { color: var(--gold); font-size: 76px; line-height: 1.15 }
  p { font-size: 34px; font-weight: 700 }
</style>
<div class="hero-hand">
  <span data-card="2C" data-power="take" data-badge="+2"></span>
  <span data-card="JD" data-power="skip" data-badge="Skip"></span>
  <span data-card="AS" data-power="block" data-badge="Block"></span>
  <span data-card="8H" data-power="wild" data-badge="Wild"></span>
</div>
<h1>Durban League</h1><p>Crazy 8, live in your browser</p>"""

# Android shows a notification's badge by its outline alone, so the 8 is cut out.
BADGE = """<style>html, body { display: block; background: none } svg { display: block }</style>
<svg viewBox="0 0 64 64"><mask id="eight"><path d="M32 0 64 32 32 64 0 32z" fill="#fff"/>
<g fill="none" stroke="#000" stroke-width="5">
<circle cx="32" cy="24" r="6"/><circle cx="32" cy="38" r="8"/></g>
</mask><rect width="64" height="64" fill="#fff" mask="url(#eight)"/></svg>"""

IMAGES = {
    "badge.png": (BADGE, 96, 96),
    "icon-192.png": (ICON, 192, 192),
    "icon-512.png": (ICON, 512, 512),
    "preview.jpg": (PREVIEW, 1200, 630),
}


def main() -> None:
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium") or shutil.which("chromium-headless-shell")
        )
        draft = Path(scratch, "draft.html")
        for name, (body, width, height) in IMAGES.items():
            draft.write_text(f'<!DOCTYPE html><base href="{STATIC.as_uri()}/">{SHEETS}{body}')
            page = browser.new_page(viewport={"width": width, "height": height})
            page.goto(draft.as_uri(), wait_until="networkidle")
            page.screenshot(path=STATIC / "img" / "app" / name, omit_background=body is BADGE)


if __name__ == "__main__":
    main()
