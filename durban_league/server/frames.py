import struct

TEXT, BINARY, COMPRESSED = 0x81, 0x82, 0x40


def frame(kind: int, payload: bytes) -> bytes:
    """A whole, unmasked message (RFC 6455, section 5.2)."""
    size = len(payload)
    if size < 126:
        return struct.pack("!BB", kind, size) + payload
    if size < 2**16:
        return struct.pack("!BBH", kind, 126, size) + payload
    return struct.pack("!BBQ", kind, 127, size) + payload
