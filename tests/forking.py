"""The command in a process of its own, forked from one that has done the imports. They take two seconds each time."""

import multiprocessing
import os
import subprocess
import sys
from multiprocessing.connection import Connection

_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(["tests.preloading"])


def _be_the_command(words, environment, folder, outputs):
    from wheelchair.cli import main

    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    for number, output in enumerate(outputs, 1):
        os.dup2(output.fileno(), number)
        output.close()
    sys.argv = ["wheelchair", *words]
    main()


class Forked:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(self, words, *, env, stdout, stderr):
        outputs = [Connection(os.dup(each.fileno())) for each in (stdout, stderr)]
        self._process = _context.Process(target=_be_the_command, args=(words, env, os.getcwd(), outputs))  # noqa: PTH109
        self._process.start()
        for each in outputs:
            each.close()
        self.pid, self.terminate, self.kill = self._process.pid, self._process.terminate, self._process.kill

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self._process.exitcode is None:
            raise subprocess.TimeoutExpired("wheelchair", timeout)
        return self._process.exitcode
