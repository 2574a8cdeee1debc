"""Makes the hard bot's weights by self-play. docs/bots.md says how to run it."""
