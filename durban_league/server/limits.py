"""The limits on a connection. docs/limits.md lists them."""

# A message that a socket receives, both as it is sent and once it is inflated.
MESSAGE_BYTES = 4096
# Written to a socket but not yet taken by the network. A whole table is a small part of this.
UNSENT_BYTES = 512 * 1024
# A request's first line and headers. This is Twisted's own limit.
HEAD_BYTES = 16 * 1024
BODY_BYTES = 1024 * 1024
# Each chunk costs the event loop the same, however small, and a sender can make them a byte long.
BODY_CHUNKS = 5000
# Each tiny part of such a body costs far more to parse than to send.
MULTIPART_BYTES = 32 * 1024
# For a form that takes a file: 2 MB and its other fields, in a few parts.
UPLOAD_BYTES = 2 * 1024 * 1024 + MULTIPART_BYTES
UPLOAD_PARTS = 20
HANDSHAKE_SECONDS = 20
# Longer than a proxy keeps an idle connection, so that it never sends a request down one that is closing.
IDLE_SECONDS = 150
PING_SECONDS = 20
PONG_SECONDS = 30
# For the pages that are being answered when the server is told to stop.
FINISH_SECONDS = 3
