// A fast copy of the rules and of the hard bot, for tuning. tests/tools/test_native.py holds it to both.
// It is built as one unit, so that the compiler can inline across files. Each file uses those above it.

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "cards.c"
#include "random.c"
#include "memory.c"
#include "round.c"
#include "choices.c"
#include "reading.c"
#include "outlook.c"
#include "network.c"
#include "sparring.c"
#include "practice.c"
#include "probe.c"
