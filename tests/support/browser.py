"""Chromium, driven by Playwright."""

import os
import shutil
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from django.db import connections
from django.test import Client
from playwright.sync_api import expect, sync_playwright

from tests.support.processes import missing

PHONE = (390, 844)
DESKTOP = (1440, 900)
PATIENCE_MS = 20_000
# The first has no window to set up for each visitor, which makes the tests a third quicker.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")

# Not every refusal reaches the console by itself.
REPORT_VIOLATIONS = """
document.addEventListener("securitypolicyviolation", (event) => console.error(
  `Content Security Policy: ${event.violatedDirective} refused ${event.blockedURI} at ${event.sourceFile}`));
"""


class Chromium:
    """Started on demand, and stopped before other kinds of test: while it is up, Playwright keeps an event
    loop running in this thread, so `asyncio.run` cannot be used."""

    def __init__(self):
        self.playwright = self.browser = None

    def start(self):
        if self.browser:
            return self.browser
        connections.close_all()
        # That loop is idle whenever a test's own code runs, so the ORM blocks nothing.
        os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
        self.playwright = sync_playwright().start()
        on_path = map(shutil.which, PROGRAMS)
        path = next(filter(None, on_path), self.playwright.chromium.executable_path)
        if not Path(path).exists():
            self.stop()
            missing("Browser tests need Chromium: put one on PATH, or `uv run playwright install chromium`.")
        self.browser = self.playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        expect.set_options(timeout=PATIENCE_MS)
        return self.browser

    def stop(self):
        if self.playwright:
            connections.close_all()
            if self.browser:
                self.browser.close()
            self.playwright.stop()
            del os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"]
        self.playwright = self.browser = None


def session_key(player):
    """A logged-in session, for a browser or a socket."""
    client = Client()
    client.force_login(player)
    return client.cookies[settings.SESSION_COOKIE_NAME].value


def open_context(browser, url, problems, viewport, player, **options):
    size = viewport if isinstance(viewport, dict) else {"width": viewport[0], "height": viewport[1]}
    # A service worker costs time to start, and hides page loads from `page.route`.
    options.setdefault("service_workers", "block")
    context = browser.new_context(base_url=url, viewport=size, **options)
    context.set_default_timeout(PATIENCE_MS)
    context.add_init_script(REPORT_VIOLATIONS)
    context.on("weberror", lambda event: problems.append(f"{event.error.message}\n{event.error.stack}"))
    context.on("console", lambda line: "Content Security Policy" in line.text and problems.append(line.text))
    if player:
        context.add_cookies(
            [{"name": settings.SESSION_COOKIE_NAME, "value": session_key(player), "url": url}]
        )
    return context


def assert_accessible(page):
    """Fails if axe finds anything serious or critical on the page as it stands."""
    # Axe would fetch imported stylesheets by itself, which proves nothing and trips the CSP.
    results = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
    found = [
        f"{violation['id']}: {node['html'][:200]}\n{node['failureSummary']}"
        for violation in results.response["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
    assert not found, f"axe on {page.url}:\n" + "\n".join(found)
