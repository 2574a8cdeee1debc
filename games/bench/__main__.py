"""The process that `plan.run` starts."""

import json
import sys

import django

django.setup()

from games.bench import event_start, many_events, measure, whole_matches  # noqa: E402
from games.bench.plan import BenchFailed, Plan  # noqa: E402

try:
    plan = Plan(**json.loads(sys.argv[1]))
    event = many_events if plan.clubs else event_start
    kind = whole_matches if plan.whole_matches else event if plan.entrants else measure
    print(json.dumps(kind.measure(plan)))
except BenchFailed as failure:
    print(failure)
    sys.exit(1)
