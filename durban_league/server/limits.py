"""What both servers hold a connection to. docs/limits.md lists these."""

MESSAGE_BYTES = 4096
# Written to a socket but not yet taken by the network. A whole table is a small part of this.
UNSENT_BYTES = 512 * 1024
BODY_BYTES = 1024 * 1024
PING_SECONDS = 20
PONG_SECONDS = 30
