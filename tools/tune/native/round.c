// Dealing, moving and scoring. Copies games/engine, but every call is made and no move is checked.
// Each move also updates the seats' tells, as Memory in games/bots/hard/memory.py does from its events.

enum { PLAY, DRAW, PASS };
enum { LONGEST_PLAY = 32, MOVE_LIMIT = 1000 };

// The same fields as Move in layout.py.
typedef struct {
    int8_t action, suit, count;
    Card cards[LONGEST_PLAY];
} Move;

// What a move changes. `hand` is that of the seat that is moving.
typedef struct {
    CardSet hand;
    int top, suit, penalty, direction, turn;
} Position;

typedef struct {
    Sets sets;
    Random random;
    Shuffle *shuffle;
    int number, scores[MOST_SEATS];
    Position now;
    int drawn, moves, events, winner, stock_count, pile_count;
    bool over;
    Card stock[MOST_CARDS], pile[MOST_CARDS];  // the stock from its top, the pile in the order played
    CardSet hands[MOST_SEATS], discards;
    Tells tells[MOST_SEATS];
} Round;

static void discard(Round *round, Card card) {
    round->pile[round->pile_count++] = card;
    round->discards = with(&round->sets, round->discards, card);
}

// R3, R4.
static void deal(Round *round, int number) {
    const Table *table = &round->sets.table;
    int count = table->card_count, dealt = table->players * table->hand_size, starter = count;
    Card cards[MOST_CARDS];
    while (starter == count) {
        for (int at = 0; at < count; at++) cards[at] = table->cards[at];
        round->shuffle(&round->random, cards, count);
        for (starter = dealt; starter < count && table->power[cards[starter]];) starter++;
    }
    int first = (number - 1) % table->players, above = starter - dealt, under = count - starter - 1;
    memset(round->hands, 0, sizeof round->hands);
    for (int at = 0; at < dealt; at++) {
        CardSet *hand = &round->hands[(first + at) % table->players];
        *hand = with(&round->sets, *hand, cards[at]);
    }
    memcpy(round->stock, cards + starter + 1, under / 2);
    memcpy(round->stock + under / 2, cards + dealt, above);
    memcpy(round->stock + under / 2 + above, cards + starter + 1 + under / 2, under - under / 2);
    round->stock_count = above + under;
    round->discards = round->pile_count = round->moves = 0;
    discard(round, cards[starter]);
    round->now = (Position){round->hands[first], cards[starter], table->suit[cards[starter]], 0, 1, first};
    round->number = number;
    round->drawn = round->winner = NONE;
    round->events = 1;
    round->over = false;
    for (int seat = 0; seat < table->players; seat++) start_tells(&round->tells[seat], &round->sets);
}

// How many times the last card's power acts (R15 to R17).
static int times_acting(const Table *table, const Move *move) {
    for (int at = 1; at < move->count; at++)
        if (table->rank[move->cards[at]] != table->rank[move->cards[0]]) return 1;
    return table->same_rank ? move->count : 1;
}

// The position after a move, before any card is drawn.
static Position after(const Sets *sets, Position now, const Move *move) {
    const Table *table = &sets->table;
    int penalty = 0, steps = 1;
    if (move->count) {
        for (int at = 0; at < move->count; at++) now.hand = without(sets, now.hand, move->cards[at]);
        now.top = move->cards[move->count - 1];
        if (move->suit != NONE) now.suit = move->suit;
        else if (table->suit[now.top] != NONE) now.suit = table->suit[now.top];
        int power = table->power[now.top], times = times_acting(table, move);
        if (power == TAKE) {
            penalty = now.penalty;
            while (times--) penalty += penalty && table->doubles ? penalty : table->take_amount;
        } else if (power == JOKER) {
            penalty = now.penalty + table->joker_amount;
        } else if (power == REVERSE && times % 2) {
            now.direction = -now.direction;
            steps = !(table->reverse_again && table->players == 2);
        } else if (power == SKIP) {
            steps += min(times, table->players - 1);
        } else if (power == AGAIN) {
            steps = 0;
        }
    }
    now.penalty = penalty;
    now.turn = seat_at(table, now.turn + steps * now.direction);
    return now;
}

// R9. Says how many cards there were, and leaves the last of them in `last`.
static int take(Round *round, CardSet *hand, int wanted, Card *last) {
    if (wanted > round->stock_count && round->pile_count > 1) {
        int under = round->pile_count - 1;
        Card top = round->pile[under];
        CardSet restocked = without(&round->sets, round->discards, top);
        round->shuffle(&round->random, round->pile, under);
        memcpy(round->stock + round->stock_count, round->pile, under);
        round->stock_count += under;
        round->discards = round->pile_count = 0;
        discard(round, top);
        round->events++;
        for (int seat = 0; seat < round->sets.table.players; seat++) rule_out(&round->tells[seat], restocked);
    }
    int count = min(wanted, round->stock_count);
    for (int at = 0; at < count; at++) *hand = with(&round->sets, *hand, *last = round->stock[at]);
    memmove(round->stock, round->stock + count, round->stock_count -= count);
    return count;
}

// R7, R11, R29, R30.
static void draw(Round *round, Position *next) {
    const Sets *sets = &round->sets;
    const Table *table = &sets->table;
    Position now = round->now;
    Tells *tells = &round->tells[now.turn];
    CardSet fits = fitting(sets, now.top, now.suit, now.penalty), lacks = lacking(tells, sets, fits);
    Card card = 0;
    if (now.penalty) {
        int count = take(round, &next->hand, now.penalty, &card);
        rule_out(tells, lacks);
        take_in(tells, sets->all, count);
        return;
    }
    int count = 0;
    bool found = false;
    while (!found && (!table->draw_limit || count < table->draw_limit) && take(round, &next->hand, 1, &card)) {
        count++;
        found = sets->copies[card] & fits;
    }
    bool playable = found && table->play_drawn;
    if (playable) round->drawn = card, next->turn = now.turn;
    int last = min(count, playable || !table->play_drawn);
    take_in(tells, sets->all, count - last);
    rule_out(tells, lacks);
    take_in(tells, count == table->draw_limit && !playable ? sets->all : fits, last);
}

static void play(Round *round, const Move *move, const Position *next, bool just_drew) {
    const Sets *sets = &round->sets;
    const Table *table = &sets->table;
    Position now = round->now;
    Tells *tells = &round->tells[now.turn];
    int power = table->power[next->top];
    if (just_drew) {
        tells->count--;
    } else {
        CardSet fits = fitting(sets, now.top, now.suit, now.penalty);
        for (int at = 0; at < move->count; at++) give_up(tells, sets->copies[move->cards[at]]);
        if (table->power[move->cards[0]] == WILD) presume_out(tells, fits & sets->plain);
        else if (tells->high_first && move->count == 1) presume_out(tells, fits & sets->dearer[next->top]);
    }
    if (move->suit != NONE || (next->suit != now.suit && !just_drew)) {
        tells->chose = next->suit;
        tells->named = move->suit != NONE;
        tells->left = next->suit != now.suit ? now.suit : NONE;
    } else if (next->suit == tells->chose && power != JOKER) {
        tells->chose = NONE;
    }
    for (int at = 0; at < move->count; at++) discard(round, move->cards[at]);
    // A power that acts is an event of its own, and so is a call.
    round->events += now.penalty || next->penalty || next->direction != now.direction || power == SKIP || power == AGAIN;
    round->events += !just_drew && size(next->hand) <= table->call_from;
}

// R21, R34.
static void score(Round *round) {
    const Table *table = &round->sets.table;
    for (int seat = 0; seat < table->players; seat++)
        for (int other = 0; other < table->players; other++)
            if (same_side(table, seat, other) && !same_side(table, seat, round->winner))
                round->scores[seat] += points_in(&round->sets, round->hands[other]);
}

static void make_move(Round *round, const Move *move) {
    int seat = round->now.turn;
    bool just_drew = round->drawn != NONE;
    Position next = after(&round->sets, round->now, move);
    round->drawn = NONE;
    if (move->action == PLAY) play(round, move, &next, just_drew);
    else if (move->action == DRAW) draw(round, &next);
    else round->tells[seat].bluffs = true;
    round->events++;
    round->hands[seat] = next.hand;
    round->now = next;
    round->now.hand = round->hands[next.turn];
    if (!next.hand) round->winner = seat;
    round->over = ++round->moves >= MOVE_LIMIT || !next.hand;
    if (round->over) score(round);
}

static int highest_score(const Table *table, const int *scores) {
    int highest = 0;
    for (int seat = 0; seat < table->players; seat++) highest = max(highest, scores[seat]);
    return highest;
}

// R23.
static bool match_is_over(const Round *round) {
    const Table *table = &round->sets.table;
    return (table->by_points ? highest_score(table, round->scores) : round->number) >= table->end_at;
}

static void start_match(Round *round) {
    memset(round->scores, 0, sizeof round->scores);
    deal(round, 1);
}
