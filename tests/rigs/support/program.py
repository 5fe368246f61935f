"""Running programs and reading their output."""
import os
import shlex
import signal
import subprocess
import threading

from .checks import TIMEOUT, Failure, expect, matches


def command(args, env=None, cwd=None, timeout=TIMEOUT):
    """Runs a command to its end and returns its output. `env` is added to this process's environment."""
    args = [str(arg) for arg in args]
    try:
        done = subprocess.run(
            args, env=os.environ | (env or {}), cwd=cwd, timeout=timeout, stdin=subprocess.DEVNULL,
            capture_output=True, encoding="utf-8", errors="replace",
        )  # fmt: skip
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Failure(f"{shlex.join(args)}: {error}") from None
    expect(done.returncode == 0, f"{shlex.join(args)} exited with {done.returncode}:\n{done.stdout[-2000:]}{done.stderr}")
    return done.stdout


class Program:
    """A running program. Its output and errors gather in `lines`; `wait_for` reads on from where it last stopped."""

    def __init__(self, args, env=None, cwd=None, pass_fds=()):
        args = [str(arg) for arg in args]
        self.name = os.path.basename(args[0])
        self.lines = []
        self._read = 0
        self._ended = False
        self._changed = threading.Condition()
        self.process = subprocess.Popen(
            args, env=os.environ | (env or {}), cwd=cwd, pass_fds=pass_fds, start_new_session=True,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", errors="replace",
        )  # fmt: skip
        threading.Thread(target=self._gather, daemon=True).start()

    def _gather(self):
        for line in self.process.stdout:
            with self._changed:
                self.lines.append(line.rstrip("\r\n"))
                self._changed.notify_all()
        with self._changed:
            self._ended = True
            self._changed.notify_all()

    def wait_for(self, *patterns, timeout=TIMEOUT):
        """Waits until each pattern has matched an unread line, in any order, and returns the lines up to the last.

        A string matches a whole line exactly; a compiled expression is searched for.
        """

        def missing_and_end():
            missing, end = list(patterns), self._read
            while missing and end < len(self.lines):
                found = next((pattern for pattern in missing if matches(pattern, self.lines[end])), None)
                if found is not None:
                    missing.remove(found)
                end += 1
            return missing, end

        with self._changed:
            self._changed.wait_for(lambda: self._ended or not missing_and_end()[0], timeout)
            missing, end = missing_and_end()
            start, self._read = self._read, end
            why = "ended" if self._ended else f"ran for {timeout} s"
            expect(not missing, f"{self.name} {why} without printing {missing}. Its last lines:\n{self.tail()}")
            return self.lines[start:end]

    def tail(self):
        return "\n".join(f"  | {line}" for line in self.lines[-25:])

    def send(self, line):
        """Writes a line to its standard input."""
        self.process.stdin.write(line + "\n")
        self.process.stdin.flush()

    def wait(self, timeout=TIMEOUT):
        """Waits for it to end by itself, and returns its exit status."""
        with self._changed:
            expect(self._changed.wait_for(lambda: self._ended, timeout), f"{self.name} did not end:\n{self.tail()}")
        return self.process.wait(timeout)

    def stop(self):
        """Ends it and its children, if it still runs."""
        for how in (signal.SIGTERM, signal.SIGKILL):
            if self.process.poll() is None:
                os.killpg(self.process.pid, how)
                try:
                    self.process.wait(5)
                except subprocess.TimeoutExpired:
                    pass
