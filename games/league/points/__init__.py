"""From a table's result to standings, seasons and trophies."""
