"""The partners' night. Its seating is pure, and `night.py` is its format."""
