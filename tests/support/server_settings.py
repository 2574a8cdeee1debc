"""The ways in which the suite, and a server on its database, differ from a real site."""

from tests.support.command_settings import *  # noqa: F403
from tests.support.command_settings import DATABASES

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Only the stand-in (tests/support/push.py), so that no test can call a real service.
PUSH_SERVICES = [r"127\.0\.0\.1:\d+"]

if "init_command" in DATABASES["default"]["OPTIONS"]:
    # Scratch data need not survive a power cut.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
