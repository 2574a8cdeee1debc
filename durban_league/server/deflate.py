"""Compressing one socket's messages (RFC 7692), at a fraction of zlib's cost in time and memory."""

from isal import isal_zlib

from durban_league.server import frames

WINDOW_BITS = 13
# Half of the window, so that a move's frame can refer to all of it.
REMEMBERED = 4096
# A compressed message starts with a table of about this many bytes.
WORTH_IT = 128


class Deflate:
    """Each message gets a new compressor, primed with what the browser has just unpacked.

    A compressor kept for each socket takes 25 KB or more, and has left the CPU's cache by its next use.
    """

    __slots__ = ("_sent",)

    def __init__(self) -> None:
        self._sent = b""

    def frame(self, payload: bytes) -> bytes:
        if len(payload) < WORTH_IT:
            return frames.frame(frames.TEXT, payload)
        packer = isal_zlib.compressobj(level=0, wbits=-WINDOW_BITS, zdict=self._sent)
        packed = packer.compress(payload) + packer.flush(isal_zlib.Z_SYNC_FLUSH)
        self._sent = (self._sent + payload)[-REMEMBERED:]
        # The flush's last four bytes are always the same, and the browser puts them back.
        return frames.frame(frames.TEXT | frames.COMPRESSED, packed[:-4])
