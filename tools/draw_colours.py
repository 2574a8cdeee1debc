"""The colours that the courts and the bots share."""

INK, IVORY, WHITE = "#14262e", "#fbf4e2", "#fff"
GOLD, ORANGE, RED, PINK = "#f0b43c", "#ee7f22", "#c8282b", "#f59aa6"
GREEN, TEAL, BLUE, PURPLE = "#2f8f4e", "#0f6b70", "#2563b0", "#7a2f9e"
