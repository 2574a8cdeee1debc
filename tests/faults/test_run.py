"""Twenty tables, events and hall nights play on while things break. `make faults` is the long run."""

import time
from collections import Counter
from random import Random

import pytest
from django.db import connection

from common.jobs.models import Job
from games.models import Entry, Match
from tests.factories import make_match, make_player
from tests.faults.audit import audit, hurry, wait_for_the_end
from tests.faults.errands import errand, errands_done
from tests.faults.events import Events
from tests.faults.halls import PLAYERS, Halls
from tests.support.commands import fetch
from tests.support.processes import wait_until

TABLES = 20
# How many times each kind of fault happens.
ROUNDS = {"short": {"postgresql": 1, "sqlite": 2}, "long": {"postgresql": 21, "sqlite": 20}}


class Run:
    def __init__(self, site, chance):
        self.site, self.chance = site, chance
        self.errands = 0
        self.events = Events(site)
        self.halls = [Halls(site, chance, key) for key in PLAYERS]

    @property
    def at_table(self):
        return [person for person in self.site.people if not person.finished]

    def fill_tables(self):
        """Short matches, so that deals and endings meet faults too. Public ones are rated."""
        for _ in range(TABLES - Match.objects.filter(ended_at=None, source="friends").count()):
            players = [make_player() for _ in range(3)]
            length = {"end_by": "rounds", "end_at": self.chance.randint(1, 2)}
            self.site.seat(make_match(*players, bots=1, timer=30, public=True, **length))

    def let_every_table_move(self):
        self.events.sit_down()
        marks = {person: person.furthest for person in self.at_table}
        wait_until(
            lambda: all(person.finished or person.furthest > mark for person, mark in marks.items()),
            90,
            "every table to move on",
        )

    def hurry_the_last_event(self):
        over = not self.events.running
        hurry(self.site.people)
        return over

    def linger(self):
        """The length of an outage is part of the fault: some end before anything has noticed."""
        time.sleep(self.chance.uniform(0, 4))

    def kill_a_worker(self):
        self.chance.choice(self.site.servers).restart()

    def kill_the_job_processes(self):
        self.errands += 1
        started = Job.objects.filter(pk=errand.enqueue(self.errands).id).exclude(worker_ids=[])
        wait_until(lambda: started.exists() or errands_done() == self.errands, 90, "the job to start")
        for server in self.site.servers:
            wait_until(lambda server=server: server.job_process, what="a job process").kill()

    def restart_redis(self):
        self.site.redis.crash()
        self.linger()
        self.site.redis.start()

    def restart_postgresql(self):
        connection.close()
        self.site.postgresql.crash()
        self.linger()
        self.site.postgresql.start()

    def send_through_both_workers(self):
        before = self.doubled
        for person in self.at_table:
            person.doubling = True
        wait_until(lambda: self.doubled >= before + TABLES, 90, "moves to be sent twice")

    @property
    def doubled(self):
        return sum(person.doubled for person in self.site.people)


@pytest.mark.parametrize("database", ["postgresql", "sqlite"])
@pytest.mark.long
@pytest.mark.lowest
def test_no_fault_loses_a_move_or_applies_one_twice(request, site, database):
    run = Run(site, Random(request.config.getoption("fault_seed")))
    if database == "postgresql":
        site.on_postgresql().serve(workers=2)
        kinds = [run.kill_a_worker, run.restart_redis, run.restart_postgresql, run.send_through_both_workers]
    else:
        site.on_sqlite().serve()
        kinds = [run.kill_a_worker]
    kinds.append(run.kill_the_job_processes)
    faults = kinds * ROUNDS[request.config.getoption("faults")][database]
    run.chance.shuffle(faults)

    started = time.monotonic()
    for number, fault in enumerate(faults, 1):
        run.fill_tables()
        run.let_every_table_move()
        print(f"{number} of {len(faults)}: {fault.__name__}", flush=True)
        run.events.keep_each_going()
        for halls in run.halls:
            halls.play_a_game()
        fault()
    for halls in run.halls:
        halls.finish()
    wait_until(run.hurry_the_last_event, 300, "the last event to finish")
    wait_for_the_end(site.people)
    run.events.audit()
    wait_until(lambda: all(halls.over for halls in run.halls), 150, "the hall nights to finish")
    for halls in run.halls:
        halls.audit()

    wait_until(lambda: errands_done() == run.errands, 300, "every job to be done")
    assert not Job.objects.failed().exists()
    moves = audit(site.people)
    assert not Entry.objects.filter(kind=Entry.Kind.TIMEOUT).exists()
    for server in site.servers:
        assert fetch(server.url + "/healthz").status == 200
    figures = (
        f"{database}: {dict(Counter(fault.__name__ for fault in faults))} "
        f"in {time.monotonic() - started:.0f} s; {len(run.events.held)} events, "
        f"{sum(len(halls.held) for halls in run.halls)} hall nights, "
        f"{Match.objects.count()} matches, {moves} moves, "
        f"{run.doubled} sent twice, {sum(len(person.sightings) for person in site.people)} screens checked"
    )
    # At the very end, below the servers' logs.
    request.config.add_cleanup(lambda: print(figures))
