from django.utils import timezone

from common.jobs.models import Job


def run_jobs(later=False):
    """Runs the jobs that are due, and any that they queue, in this process. Returns how many it ran.

    A job's error is raised. With `later`, jobs that were waiting for their time are run too.
    """
    if later:
        Job.objects.filter(status="READY").update(run_after=timezone.now())
    count = 0
    while job := Job.objects.ready().first():
        job.run()
        job.forget()
        count += 1
    return count
