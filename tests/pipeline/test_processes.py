"""What igi's processes do on every system: how they print, end and compute."""

import psutil
import pytest

from tests.running import run, start, wait_until, write


def test_output_logs_and_errors_keep_letters_that_the_systems_encoding_lacks(tmp_path):
    script = (
        "import logging, sys, igi.cli\n"
        "print('printed Łódź \\udcff', flush=True)\n"
        "logging.getLogger('igi').info('logged Łódź')\n"
        "print('refused Łódź', file=sys.stderr)"
    )
    output = run(tmp_path, "python", "-c", script, env={"PYTHONIOENCODING": "cp1252"}, encoding="utf-8")
    assert [line.split()[-2:] for line in output.splitlines()] == [
        ["Łódź", r"\udcff"],
        ["logged", "Łódź"],
        ["refused", "Łódź"],
    ]


@pytest.mark.parametrize("is_reaped", [True, False])
def test_workers_end_with_a_killed_parent_where_getppid_never_changes(tmp_path, is_reaped):
    sleeper = (
        "import os, time\n"
        "def sleep(parent):\n"
        "    os.getppid = lambda: parent\n"
        "    os.write(1, b'%d\\n' % os.getpid())\n"
        "    time.sleep(40)"
    )
    script = (
        "import os, sleeper\n"
        "from pipeline.runtime.parallel import Workers\n"
        "list(Workers(2).map(sleeper.sleep, [os.getpid()] * 2))"
    )

    def has_ended(worker):
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    with start(write(tmp_path, {"sleeper.py": sleeper}), "python", "-c", script) as parent:
        workers = [psutil.Process(int(parent.stdout.readline())) for _ in range(2)]
        parent.kill()
        if is_reaped:
            parent.wait()
        wait_until(lambda: all(map(has_ended, workers)), seconds=15)
