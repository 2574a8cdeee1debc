// A table's rules and its sets of cards. Copies games/bots/hard/cardsets.py.

// A card is its place among the sorted names, which is the order in which the bots try them.
enum { CARDS = 53, SUITS = 4, MOST_CARDS = 128, MOST_SEATS = 12, NONE = -1 };
enum { ORDINARY, WILD, SKIP, REVERSE, TAKE, DUMP, RUN, AGAIN, BLOCK, JOKER, POWERS };
enum { BLOCK_ANY, BLOCK_SUIT };
enum { STACK_OFF, STACK_JOKER, STACK_MIXED };

typedef uint8_t Card;
typedef unsigned __int128 CardSet;

// The same fields as Table in layout.py.
typedef struct {
    int deck, hand_size, wild_on_wild, take_amount, doubles, ace_block, same_rank, several_cards, draw_limit;
    int must_play, call_from, power_finish, joker_amount, joker_stacking, wild_block, play_drawn;
    int reverse_again, partners, by_points, end_at, players, card_count;
    int rank[CARDS], suit[CARDS], power[CARDS], points[CARDS];
    int cards[MOST_CARDS];
    int styles[MOST_SEATS];
    float stalling_cost;  // see pace.py
} Table;

typedef struct {
    Table table;
    Card card_at[MOST_CARDS];
    CardSet all, plain, again, finishers, power[POWERS], suit[SUITS];
    CardSet copies[CARDS], rank_of[CARDS], suit_of[CARDS], dearer[CARDS];
} Sets;

static inline int min(int a, int b) { return a < b ? a : b; }
static inline int max(int a, int b) { return a > b ? a : b; }

static inline int size(CardSet cards) {
    return __builtin_popcountll((uint64_t)cards) + __builtin_popcountll((uint64_t)(cards >> 64));
}

static inline Card first_card(const Sets *sets, CardSet cards) {
    uint64_t low = cards;
    return sets->card_at[low ? __builtin_ctzll(low) : 64 + __builtin_ctzll((uint64_t)(cards >> 64))];
}

// Runs the statement after it for each card of a set, in order, and for each copy.
#define EACH_CARD(card, sets, cards) \
    for (CardSet left_ = (cards), card; left_ && (card = first_card(sets, left_), true); left_ &= left_ - 1)

// A set always holds the lowest bits of a card's copies, so that equal hands are equal numbers.
static inline CardSet with(const Sets *sets, CardSet cards, Card card) {
    CardSet spare = sets->copies[card] & ~cards;
    return cards | (spare & -spare);
}

static inline CardSet without(const Sets *sets, CardSet cards, Card card) {
    CardSet copies = sets->copies[card];
    return (cards & ~copies) | ((cards & copies) >> 1 & copies);
}

static int points_in(const Sets *sets, CardSet cards) {
    int points = 0;
    EACH_CARD(card, sets, cards) points += sets->table.points[card];
    return points;
}

static void make_sets(Sets *sets, const Table *table) {
    *sets = (Sets){.table = *table};
    int copies[CARDS] = {0}, bit = 0;
    for (int at = 0; at < table->card_count; at++) copies[table->cards[at]]++;
    for (int card = 0; card < CARDS; card++) {
        for (; copies[card]--; bit++) {
            sets->card_at[bit] = card;
            sets->copies[card] |= (CardSet)1 << bit;
        }
        sets->all |= sets->copies[card];
        sets->power[table->power[card]] |= sets->copies[card];
    }
    sets->plain = sets->all & ~sets->power[WILD] & ~sets->power[JOKER];
    for (int card = 0; card < CARDS; card++) {
        for (int other = 0; other < CARDS; other++) {
            CardSet plain = sets->copies[other] & sets->plain;
            if (table->rank[other] == table->rank[card]) sets->rank_of[card] |= plain;
            if (table->suit[other] == table->suit[card]) sets->suit_of[card] |= plain;
            if (table->points[other] > table->points[card]) sets->dearer[card] |= plain;
        }
        if (table->suit[card] != NONE) sets->suit[table->suit[card]] = sets->suit_of[card];
    }
    sets->again = sets->power[AGAIN];
    if (table->players == 2) sets->again |= sets->power[SKIP] | (table->reverse_again ? sets->power[REVERSE] : 0);
    sets->finishers = table->power_finish ? sets->all : sets->power[ORDINARY];
}

// R5, R11, R12, R27, R28.
static inline CardSet fitting(const Sets *sets, Card top, int suit, int penalty) {
    const Table *table = &sets->table;
    const CardSet *power = sets->power;
    if (!penalty) {
        bool wilds = table->wild_on_wild || table->power[top] != WILD;
        return sets->suit[suit] | sets->rank_of[top] | power[JOKER] | (wilds ? power[WILD] : 0);
    }
    bool on_joker = table->power[top] == JOKER, mixed = table->joker_stacking == STACK_MIXED;
    CardSet answers = power[BLOCK] & (table->ace_block == BLOCK_ANY ? sets->all : sets->suit[suit]);
    if (mixed || !on_joker) answers |= power[TAKE];
    if (mixed || (on_joker && table->joker_stacking == STACK_JOKER)) answers |= power[JOKER];
    return table->wild_block ? answers | power[WILD] : answers;
}

static inline int seat_at(const Table *table, int seat) { return (seat + 2 * table->players) % table->players; }

static inline bool same_side(const Table *table, int seat, int other) {
    return other != NONE && (table->partners ? seat % 2 == other % 2 : seat == other);
}
