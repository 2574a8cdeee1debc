// Seeded chance (SplitMix64). The engine shuffles by SHA-256, so no deal of the arena's is ever practised.

typedef uint64_t Random;

// From 0 up to 1.
static inline double uniform(Random *random) {
    uint64_t bits = *random += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return ((bits ^ bits >> 31) >> 11) * 0x1p-53;
}

static inline int below(Random *random, int limit) { return uniform(random) * limit; }

// The test puts the engine's shuffle in the place of this one.
typedef void Shuffle(Random *random, Card *cards, int count);

static void shuffle_at_random(Random *random, Card *cards, int count) {
    for (int at = count - 1; at > 0; at--) {
        int other = below(random, at + 1);
        Card card = cards[at];
        cards[at] = cards[other];
        cards[other] = card;
    }
}
