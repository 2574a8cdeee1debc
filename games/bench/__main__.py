"""The process that `plan.run` starts."""

import json
import sys

import django

django.setup()

from games.bench.measure import measure  # noqa: E402
from games.bench.plan import BenchFailed, Plan  # noqa: E402

try:
    print(json.dumps(measure(Plan(**json.loads(sys.argv[1])))))
except BenchFailed as failure:
    print(failure)
    sys.exit(1)
