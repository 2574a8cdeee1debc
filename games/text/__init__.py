"""Wording for the rules, moves, refusals and the coach, made from the engine's facts.

Each sentence is written out whole. Only names, cards, numbers and lists of them are filled in.
"""
