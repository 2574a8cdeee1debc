"""Makes the hard bot's weights and calibration from nothing. docs/bots.md says how to run it."""

import os

# The tuner has two threads of its own. More for NumPy would slow it, and could change its sums.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
