"""The ways in which a server under test differs from a real one."""

import sys

from django.core.signals import request_started

from durban_league.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Only the stand-in (tests/support/push.py), so that no test can call a real service.
PUSH_SERVICES = [r"127\.0\.0\.1:\d+"]


def forget_content_types(**kwargs):
    """Emptying the tables between tests gives them new ids."""
    from django.contrib.contenttypes.models import ContentType

    ContentType.objects.clear_cache()


if "pytest" not in sys.modules:
    request_started.connect(forget_content_types)
