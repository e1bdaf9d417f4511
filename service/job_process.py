"""The program of a process that does the server's heavy jobs."""

from contextlib import closing

from service.wiring import open_store, start_logging
from workers.jobs.processes.child import take_jobs

if __name__ == "__main__":
    start_logging()
    with closing(open_store()) as store:
        take_jobs(store)
