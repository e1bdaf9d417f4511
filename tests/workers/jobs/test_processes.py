"""Jobs in real child processes."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, suppress
from io import BytesIO
from pathlib import Path

import pytest

from service.wiring import JOB_PROCESS
from tests.workers.jobs import tasks
from tests.workers.queue.club import eventually
from workers.commands.messages import Denied
from workers.jobs.processes.runner import ProcessRunner
from workers.jobs.queue import JobQueue
from workers.jobs.work import Abandoned, JobFailed


@pytest.fixture(autouse=True)
def environment(tmp_path, monkeypatch):
    monkeypatch.setenv("STAFFRIDE_STORE", f"sqlite:///{tmp_path}/games.sqlite3")
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[3]))


@pytest.fixture
def jobs():
    with closing(ProcessRunner(JOB_PROCESS)) as runner:
        yield JobQueue(runner)


def test_a_job_runs_elsewhere_at_low_priority_and_its_process_is_used_again(jobs, monkeypatch):
    monkeypatch.setattr("workers.jobs.processes.runner.REUSED_WITHIN", 600)
    percents, output = [], BytesIO()
    pid, niceness = jobs.run(
        tasks.describe, source=BytesIO(b"a" * 3_000_000), write=output.write, progress=percents.append
    )
    assert (percents, output.getvalue() == b"A" * 3_000_000) == ([50], True)
    assert pid != os.getpid()
    assert niceness > os.nice(0) or niceness == 19
    with pytest.raises(Denied, match="Not that"):
        jobs.run(tasks.refuse)
    assert jobs.run(tasks.describe)[0] == pid


def test_a_job_that_is_killed_fails_alone(jobs):
    with pytest.raises(JobFailed, match="stopped before it ended"):
        jobs.run(tasks.die)
    assert jobs.run(tasks.describe)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux bounds a job's memory.")
def test_a_job_that_wants_too_much_memory_is_told_so(jobs):
    with pytest.raises(JobFailed, match="more memory"):
        jobs.run(tasks.eat_memory)


def test_one_job_at_a_time_holds_a_large_picture_and_a_small_one_does_not_wait(jobs, tmp_path):
    first, second, done = [], [], tmp_path / "done"
    with ThreadPoolExecutor() as threads:
        try:
            threads.submit(jobs.run, tasks.hold_picture, True, done, client="a", write=first.append)
            eventually(lambda: "has" in first)
            jobs.run(tasks.hold_picture, False, client="b")
            waiting = threads.submit(jobs.run, tasks.hold_picture, True, client="b", write=second.append)
            eventually(lambda: second)
            wait([waiting], 0.2)
            assert second == ["asks"]
        finally:
            done.touch()
    assert second == ["asks", "has"]


def test_a_fault_is_logged_without_its_words(capfd, jobs):
    with pytest.raises(JobFailed, match="operator"):
        jobs.run(tasks.break_on, "hunter2")
    logged = capfd.readouterr().err
    assert ("KeyError" in logged, "hunter2" in logged) == (True, False)


def test_a_job_whose_asker_leaves_is_stopped_with_all_that_it_started_and_wrote(jobs):
    output = []
    with pytest.raises(Abandoned):
        jobs.run(tasks.make_a_mess, write=output.append, gone=lambda: bool(output))
    [(pid, folder)] = output
    assert not Path(folder).exists()
    eventually(lambda: not is_running(pid))


def is_running(pid):
    with suppress(OSError):
        return ") Z " not in Path(f"/proc/{pid}/stat").read_text()


def test_a_job_that_never_ends_is_stopped():
    with closing(ProcessRunner(JOB_PROCESS, longest=0.1)) as runner, pytest.raises(JobFailed, match=r"after 0\.1 s"):
        JobQueue(runner).run(tasks.hang)
