"""Every sentence about the game, made from the facts that the engine, the bots and the coach give."""
