"""Settings for a server whose static files have new addresses, as after an upgrade."""

import shutil

from common import assets
from tests.support.server_settings import *  # noqa: F403
from tests.support.server_settings import STATIC_ROOT

NEXT = "f" * 12
# A copy of what an earlier server compressed, which spares compressing it all again.
if not (STATIC_ROOT / NEXT).exists():
    shutil.copytree(next(STATIC_ROOT.iterdir()), STATIC_ROOT / NEXT)
assets.version = lambda: NEXT
