"""One rig's run: its checks, and what has to be stopped afterwards.

    def run(rig):
        apt_install("xvfb", "xdotool")
        display = Display(rig)
        game = rig.start([build_example("window", "winit")], env=display.env)
        with rig.check("Escape closes the dialog"):
            display.xdotool("key", "Escape")
            game.wait_for("dialog closed")
"""
import contextlib
import tempfile
import traceback
from pathlib import Path

from .checks import Failure
from .program import Program


class Rig:
    def __init__(self, name):
        self.name = name
        self.passed = self.failed = 0
        self._cleanup = contextlib.ExitStack()
        #: A directory for this run alone.
        self.scratch = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory(prefix=f"rig-{name}-")))

    def start(self, args, **options):
        """Starts a `Program`, which is stopped when the rig ends."""
        program = Program(args, **options)
        self.defer(program.stop)
        return program

    def defer(self, function, *args, **options):
        """Calls a function when the rig ends; the last one deferred goes first."""
        self._cleanup.callback(function, *args, **options)

    @contextlib.contextmanager
    def check(self, rule):
        """One counted check. If its body raises, it has failed, and the rig goes on."""
        try:
            yield
        except Exception as error:
            self._fail(rule, error)
        else:
            self.passed += 1
            print(f"ok    {self.name}: {rule}")

    def _fail(self, rule, error):
        self.failed += 1
        detail = error if isinstance(error, Failure) else "".join(traceback.format_exception(error))
        print(f"FAIL  {self.name}: {rule}\n{detail}")

    def __enter__(self):
        return self

    def __exit__(self, _kind, error, _trace):
        try:
            if isinstance(error, Exception):
                self._fail("the rig runs to its end", error)
            elif error is None and self.passed + self.failed == 0:
                self._fail("the rig checks something", Failure("it made no check"))
        finally:
            self._cleanup.close()
        return isinstance(error, Exception)
