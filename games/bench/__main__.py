"""The process that `plan.run` starts."""

import json
import sys

import django

django.setup()

from games.bench import measure, whole_matches  # noqa: E402
from games.bench.plan import BenchFailed, Plan  # noqa: E402

try:
    plan = Plan(**json.loads(sys.argv[1]))
    print(json.dumps((whole_matches if plan.whole_matches else measure).measure(plan)))
except BenchFailed as failure:
    print(failure)
    sys.exit(1)
