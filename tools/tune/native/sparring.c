// Who else sits at a practice table: the two baselines of games/bots/simple.py, and three more styles,
// so that the hard bot does not learn to beat only `greedy`.

// The same order as Style in layout.py.
enum { LEARNER, GREEDY, AT_RANDOM, THRIFTY, HOARDER, MISER };

static bool goes_anywhere(const Table *table, Card card) {
    return table->power[card] == WILD || table->power[card] == JOKER;
}

static bool in_danger(const Round *round) {
    const Table *table = &round->sets.table;
    for (int seat = 0; seat < table->players; seat++)
        if (!same_side(table, seat, round->now.turn) && size(round->hands[seat]) <= 2) return true;
    return false;
}

static double appeal(Round *round, int style, const Move *move) {
    const Sets *sets = &round->sets;
    const Table *table = &sets->table;
    int points = 0, wilds = 0;
    for (int at = 0; at < move->count; at++) {
        points += table->points[move->cards[at]];
        wilds += table->power[move->cards[at]] == WILD;
    }
    if (style == GREEDY) return 1e6 * (move->count == size(round->now.hand)) - 1e4 * wilds + points;
    double whim = uniform(&round->random);
    if (style == AT_RANDOM) return whim - move->count;
    // Plays its highest card, but saves Jokers as well as wilds.
    if (style == THRIFTY) return points - 1e4 * goes_anywhere(table, move->cards[0]) + whim;
    // A hoarder saves power cards, attacks short hands and stays in long suits.
    bool attack = in_danger(round);
    int liking[POWERS] = {[WILD] = -9, [JOKER] = attack ? 6 : -7, [TAKE] = attack ? 5 : -1, [BLOCK] = -2, [SKIP] = 1};
    Card last = move->cards[move->count - 1];
    return 3 * move->count + size(round->now.hand & sets->suit_of[last]) + liking[table->power[last]] + whim;
}

static int longest_suit(const Sets *sets, CardSet hand) {
    int longest = 0;
    for (int suit = 1; suit < SUITS; suit++)
        if (size(hand & sets->suit[suit]) > size(hand & sets->suit[longest])) longest = suit;
    return longest;
}

static Move sparring_move(Round *round, int style) {
    const Sets *sets = &round->sets;
    Plays plays;
    list_plays(&plays, sets, &round->now, round->drawn);
    Move move = DRAWING;
    double most = -INFINITY;
    for (int at = 0; at < plays.count; at++) {
        double liked = appeal(round, style, &plays.moves[at]);
        if (liked > most) most = liked, move = plays.moves[at];
    }
    if (!move.count) return move;
    // A miser is a hoarder who would rather draw than spend a wild or a Joker early.
    if (style == MISER && goes_anywhere(&sets->table, move.cards[0]) && size(round->now.hand) > 2 &&
        !in_danger(round) && waiting_move(round, NULL))
        return *waiting_move(round, NULL);
    if (needs_suit(sets, round->now.hand, &move))
        move.suit = style == AT_RANDOM ? below(&round->random, SUITS)
                                       : longest_suit(sets, after(sets, round->now, &move).hand);
    return move;
}
