// The moves that bots consider, and the ways in which a turn can end.
// Copies games/bots/plays.py and games/bots/hard/choices.py, whose limits are set when this is built.

enum { MOST_PLAYS = 1024, MOST_SEARCHED = 16 * MOST_PLAYS };

typedef struct {
    int count;
    Move moves[MOST_PLAYS];
} Plays;

typedef struct Choice {
    Position after;
    Move move;  // the last of its moves
    const struct Choice *before;
} Choice;

typedef struct {
    int count, searched_count;
    const Choice *found[MOST_SEARCHED];
    Choice searched[MOST_SEARCHED];
} Choices;

static const Move DRAWING = {.action = DRAW, .suit = NONE}, PASSING = {.action = PASS, .suit = NONE};

static CardSet playable(const Sets *sets, const Position *now, int drawn) {
    if (drawn != NONE) return now->hand & sets->copies[drawn];
    CardSet cards = now->hand & fitting(sets, now->top, now->suit, now->penalty);
    return size(now->hand) == 1 ? cards & sets->finishers : cards;
}

static bool needs_suit(const Sets *sets, CardSet hand, const Move *move) {
    return sets->table.power[move->cards[move->count - 1]] == WILD && move->count < size(hand);
}

static void add_play(Plays *plays, const Sets *sets, CardSet hand, const Move *move) {
    if (move->count == size(hand) && !(sets->copies[move->cards[move->count - 1]] & sets->finishers)) return;
    // Plays with the same first card are together, so only those can be the same.
    for (int at = plays->count - 1; at >= 0 && plays->moves[at].cards[0] == move->cards[0]; at--)
        if (plays->moves[at].count == move->count && !memcmp(plays->moves[at].cards, move->cards, move->count))
            return;
    plays->moves[plays->count++] = *move;
}

static void add_all_or_nearly(Plays *plays, const Sets *sets, CardSet hand, Move lead, CardSet cards) {
    EACH_CARD(last, sets, cards) {
        Move move = lead;
        EACH_CARD(card, sets, without(sets, cards, last)) move.cards[move.count++] = card;
        move.cards[move.count++] = last;
        add_play(plays, sets, hand, &move);
        move.count--;
        add_play(plays, sets, hand, &move);
    }
}

static void add_runs(Plays *plays, const Sets *sets, CardSet hand, Move lead, CardSet suited) {
    EACH_CARD(first, sets, suited) {
        Move move = lead;
        for (int next = first; next != NONE;) {
            move.cards[move.count++] = next;
            add_play(plays, sets, hand, &move);
            int rank = sets->table.rank[next] + 1;
            next = NONE;
            EACH_CARD(card, sets, suited) if (sets->table.rank[card] == rank) next = card;
        }
    }
}

static void list_plays(Plays *plays, const Sets *sets, const Position *now, int drawn) {
    const Table *table = &sets->table;
    plays->count = 0;
    EACH_CARD(card, sets, playable(sets, now, drawn)) {
        Move lead = {PLAY, NONE, 1, {card}};
        add_play(plays, sets, now->hand, &lead);
        if (drawn != NONE || !table->several_cards || table->power[card] == JOKER) continue;
        CardSet ranked = 0, suited = 0;
        EACH_CARD(other, sets, without(sets, now->hand, card)) {
            if (table->rank[other] == table->rank[card]) ranked = with(sets, ranked, other);
            if (table->suit[other] == table->suit[card]) suited = with(sets, suited, other);
        }
        if (table->same_rank) add_all_or_nearly(plays, sets, now->hand, lead, ranked);
        if (table->power[card] == DUMP) add_all_or_nearly(plays, sets, now->hand, lead, suited);
        if (table->power[card] == RUN) add_runs(plays, sets, now->hand, lead, suited);
    }
}

// Drawing or keeping, whichever is allowed, or NULL (R8). `before` is what the seat has done in this turn.
static const Move *waiting_move(const Round *round, const Choice *before) {
    const Position *now = before ? &before->after : &round->now;
    bool must_play = round->sets.table.must_play;
    if (!before && round->drawn != NONE) return must_play ? NULL : &PASSING;
    bool nothing_to_draw = !before && !round->stock_count && round->pile_count == 1;
    return !now->penalty && (must_play || nothing_to_draw) && playable(&round->sets, now, NONE) ? NULL : &DRAWING;
}

static const Choice *search(Choices *choices, const Round *round, const Choice *before, const Move *move) {
    Choice *choice = &choices->searched[choices->searched_count++];
    *choice = (Choice){after(&round->sets, before ? before->after : round->now, move), *move, before};
    return choice;
}

// Queues each move that is worth trying, and says how many there are.
static int search_on(Choices *choices, const Round *round, const Choice *before) {
    const Position *now = before ? &before->after : &round->now;
    int began = choices->searched_count;
    Plays plays;
    list_plays(&plays, &round->sets, now, before ? NONE : round->drawn);
    for (Move *move = plays.moves; move < plays.moves + plays.count; move++) {
        if (!needs_suit(&round->sets, now->hand, move)) search(choices, round, before, move);
        else for (move->suit = 0; move->suit < SUITS; move->suit++) search(choices, round, before, move);
    }
    const Move *waiting = waiting_move(round, before);
    if (waiting && (!plays.count || round->events < PATIENCE)) search(choices, round, before, waiting);
    return choices->searched_count - began;
}

static bool end_alike(const Choice *one, const Choice *other) {
    const Position *a = &one->after, *b = &other->after;
    return a->hand == b->hand && a->top == b->top && a->suit == b->suit && a->penalty == b->penalty &&
           a->direction == b->direction && a->turn == b->turn && one->move.action == other->move.action;
}

// Keeps the choices in order of the cards that they leave, and then as they were found.
static void add_choice(Choices *choices, const Choice *choice) {
    for (int at = 0; at < choices->count; at++)
        if (end_alike(choices->found[at], choice)) return;
    int at = choices->count++;
    for (; at && size(choices->found[at - 1]->after.hand) > size(choice->after.hand); at--)
        choices->found[at] = choices->found[at - 1];
    choices->found[at] = choice;
}

static void list_choices(Choices *choices, const Round *round) {
    choices->count = choices->searched_count = 0;
    int waiting = search_on(choices, round, NULL);
    for (const Choice *choice = choices->searched; waiting--; choice++) {
        if (!choice->after.hand) {
            choices->found[0] = choice;
            choices->count = 1;
            return;
        }
        bool has_room = choices->searched_count + (SUITS + 1) * MOST_PLAYS < MOST_SEARCHED;
        if (choice->after.turn == round->now.turn && choices->count + waiting < SEARCH_LIMIT && has_room)
            waiting += search_on(choices, round, choice);
        else
            add_choice(choices, choice);
    }
    choices->count = min(choices->count, MOST_CHOICES);
}

static const Move *first_move(const Choice *choice) {
    return choice->before ? first_move(choice->before) : &choice->move;
}

static void make_moves(Round *round, const Choice *choice) {
    if (choice->before) make_moves(round, choice->before);
    if (!round->over) make_move(round, &choice->move);
}
