"""All that players can say to each other. There is no free text, so there is nothing to moderate."""

REACTIONS = {
    "laugh": "😂",
    "shock": "😱",
    "cool": "😎",
    "cry": "😭",
    "howzit": "Howzit!",
    "luck": "Good luck!",
    "lekker": "Lekker!",
    "eish": "Eish!",
    "sorry": "Sorry!",
    "hurry": "Your turn!",
    "thanks": "Thanks!",
    "played": "Well played!",
    "signal": "Bad signal, wait",
    "again": "One more?",
}
