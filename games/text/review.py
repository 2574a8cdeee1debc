"""What a review calls a move, and what it says of a whole match."""

# The three grades that pages show, and the grade of each label.
GRADES = {"good": "Good", "slip": "Slip", "blunder": "Blunder"}
GRADE_OF = {
    "find": "good",
    "best": "good",
    "good": "good",
    "inaccuracy": "slip",
    "mistake": "slip",
    "blunder": "blunder",
}

# Each kind of decision, named as a slip and as a find.
SLIPS = {
    "finish": "Missing a way to go out",
    "call": "Forgetting to call",
    "tempo": "Holding on to cards that should go",
    "wild": "Spending a wild card too soon",
    "power": "Spending a power card too soon",
    "suit": "Choosing the wrong suit",
    "shape": "Leaving a hand that is hard to play",
    "stop": "Letting a player who is nearly out play on",
    "partner": "Overlooking your partner",
    "read": "Missing what another player lacks",
    "attack": "Going easy on the next player",
    "points": "Keeping costly cards",
    "odds": "Losing count of the cards",
}
FINDS = {
    "finish": "Finding the way out",
    "call": "Remembering to call",
    "tempo": "Shedding cards at the right time",
    "wild": "Saving a wild card",
    "power": "Saving a power card",
    "suit": "Choosing the right suit",
    "shape": "Keeping a hand that is easy to play",
    "stop": "Stopping a player who is nearly out",
    "partner": "Helping your partner",
    "read": "Noticing what another player lacks",
    "attack": "Making it hard for the next player",
    "points": "Shedding costly cards",
    "odds": "Counting the cards",
}
RULES_OF_THUMB = {
    "finish": "Near the end, plan your last cards before you play one.",
    "call": "Count your cards before you play, and call when it is due.",
    "tempo": "Shed cards when you can: the first empty hand wins.",
    "wild": "Keep a wild card until nothing else fits.",
    "power": "Play ordinary cards first, and keep power cards for when they count.",
    "suit": "Steer play to the suit that you hold most of.",
    "shape": "Keep cards that give you several ways to follow.",
    "stop": "When an opponent is nearly out, stop them first.",
    "partner": "Watch what your partner names and draws on, and clear their way to go out.",
    "read": "Notice which suit a player draws on, and give it to them again.",
    "attack": "Before you play, look at who is next and what would trouble them.",
    "points": "When you may be caught with cards, shed the costly ones.",
    "odds": "The more of a suit you have seen, the harder it is for others to follow.",
}

# A verdict in a word or two, for one match or several.
VERDICTS = {"well": "Played well", "fairly": "Played unevenly", "loosely": "Played loosely"}

# For a move that is neither a slip nor a find.
BEST = "No move was better."
ALSO_OUT = "This goes out too."
CLOSE_CALL = "It was a close call, with little in it."
CHEAP_CALL = "The call was missed, but it cost little here."
PLAYED_ON = "Holding back had a better chance, but it is no slip to play on."
RISKS_POINTS = "It keeps your chance in this round, but is riskier for your score."
FOR_THE_MATCH = "It gives up some chance in this round, but does no real harm in the match."
FOR_THE_PLACE = "It gives up some chance of winning, but does no real harm to your likely place."

# By how the seat played, then by its luck. Only praise has the word "well".
_SUMMARIES = {
    "well": {
        "good-deal": "You played well and were dealt well.",
        "bad-deal": "You played well and were dealt badly.",
        "lucky": "You played well, and the cards ran your way.",
        "unlucky": "You played well, but the cards ran against you.",
        "even": "You played well, with no more than the usual luck.",
    },
    "fairly": {
        "good-deal": "You made {slips}, and had a good deal.",
        "bad-deal": "You made {slips}, and were dealt badly too.",
        "lucky": "You made {slips}, but the cards ran your way.",
        "unlucky": "You made {slips}, and the cards ran against you too.",
        "even": "You made {slips}, with no more than the usual luck.",
    },
    "loosely": {
        "good-deal": "You had a good deal, but gave chances away.",
        "bad-deal": "You were dealt badly, and gave chances away too.",
        "lucky": "You gave chances away, but the cards ran your way.",
        "unlucky": "The cards ran against you, and you gave chances away too.",
        "even": "You had the usual luck, and gave chances away.",
    },
}
TOO_LITTLE = "This match gave too little to judge your play by."
NO_CHOICE = "You had no choice to make, so there is no play to judge."

# Why the coach is less sure than at the tables where it was measured.
DOUBTS = {
    "rules": "The coach has had less practice under these house rules, so take its figures as a guide.",
    "seats": "With this many players one move changes little, so take the coach's figures as a guide.",
    "both": "The coach has had little practice with these house rules and this many players, "
    "so its figures are rough.",
}


def summary(verdict: str, fortune: str, slips: int) -> str:
    return _SUMMARIES[verdict][fortune].format(slips="a slip" if slips == 1 else "some slips")
