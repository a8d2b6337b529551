import signal
import subprocess
import sys
import time

import psycopg

from moatcheck.settings import Settings
from moatcheck.store.liveness import ProcessLock, is_alive

HOLDER = """
from moatcheck.settings import Settings
from moatcheck.store.liveness import ProcessLock

lock = ProcessLock("other", Settings(database_url=input(), worker_timeout=1))
lock.hold()
print(flush=True)
input()
"""


def dies(worker, settings):
    """PostgreSQL frees a lock just after its session has closed."""
    return any(not is_alive(worker, settings) or time.sleep(0.05) for _ in range(2000))


def test_a_worker_that_gets_no_processor_time_is_alive_until_it_is_killed(settings):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", HOLDER], **pipes) as other:
        try:
            print(settings.database_url, file=other.stdin, flush=True)
            assert other.stdout.readline()
            other.send_signal(signal.SIGSTOP)
            time.sleep(1.5)
            assert is_alive("other", settings.model_copy(update={"worker_timeout": 1}))
        finally:
            other.kill()
    assert dies("other", settings)


def test_a_worker_takes_its_lock_again_after_the_database_has_dropped_it(postgres_url):
    settings = Settings(database_url=postgres_url)
    lock = ProcessLock("ours", settings)
    lock.hold()
    with psycopg.connect(postgres_url) as admin:
        admin.execute("SELECT pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory'")
    assert dies("ours", settings)
    lock.hold()
    assert is_alive("ours", settings)
    lock.release()
    assert dies("ours", settings)
