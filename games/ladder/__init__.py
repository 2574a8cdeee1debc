"""The ladder: named bots of rising strength, each unlocked by beating the last."""
