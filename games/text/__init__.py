"""Every sentence about the game, written from the engine's facts.

Each sentence is written out whole. Only names, cards, numbers and lists of them are filled in.
"""
