"""Files that must survive a power cut, and that only their owner may read."""

import os
import sys
import tempfile
from pathlib import Path

PRIVATE = 0o600


def publish(draft: Path, path: Path) -> None:
    """Renames a finished file atomically: after a crash, `path` is either complete or absent."""
    draft.chmod(PRIVATE)
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    draft.replace(path)
    if sys.platform != "win32":  # which cannot open a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def write(path: Path, text: str) -> None:
    handle, draft = tempfile.mkstemp(dir=path.parent)
    with os.fdopen(handle, "w", encoding="utf-8") as file:
        file.write(text)
    publish(Path(draft), path)
