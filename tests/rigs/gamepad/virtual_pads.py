"""Runs a program among virtual Xbox 360 pads, the first of them plugged in from the start.

Usage: umockdev-wrapper /usr/bin/python3 virtual_pads.py PROGRAM [ARG...]

Each line of standard input is `plug PAD`, `unplug PAD` or `send PAD TYPE CODE VALUE`, in evdev's numbers.
"""
import os
import struct
import subprocess
import sys
import tempfile

import gi

gi.require_version("UMockdev", "1.0")
from gi.repository import UMockdev  # noqa: E402

# A real pad's eleven, and BTN_TRIGGER_HAPPY5 for a paddle that no mapping knows.
BUTTONS = [0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x13A, 0x13B, 0x13C, 0x13D, 0x13E, 0x2C4]
STICK, TRIGGER, HAT = (-32768, 32767), (0, 255), (-1, 1)
AXES = {0: STICK, 1: STICK, 2: TRIGGER, 3: STICK, 4: STICK, 5: TRIGGER, 16: HAT, 17: HAT}


def bitmap(size, bits):
    return sum(1 << bit for bit in bits).to_bytes(size, "little")


def ioctl_replies(node):
    replies = [
        ("EVIOCGID", 0, struct.pack("4H", 3, 0x45E, 0x28E, 0x114)),
        ("EVIOCGNAME", 128, b"Microsoft X-Box 360 pad".ljust(128, b"\0")),
        ("EVIOCGBIT(1)", 96, bitmap(96, BUTTONS)),
        ("EVIOCGBIT(3)", 8, bitmap(8, AXES)),
    ]
    for axis, (low, high) in AXES.items():
        replies.append((f"EVIOCGABS({axis})" if axis else "EVIOCGABS", 0, struct.pack("6i", 0, low, high, 0, 0, 0)))
    return f"@DEV {node}\n" + "".join(f"{name} {status} {data.hex().upper()}\n" for name, status, data in replies)


class Pad:
    def __init__(self, testbed, number, scratch):
        self.testbed, self.number, self.made = testbed, number, False
        self.node = f"/dev/input/event{number}"
        self.path = f"/devices/virtual/input/input{number}/event{number}"
        # Before the device is made, because making it announces it.
        with open(f"{scratch}/{number}.ioctl", "w") as script:
            script.write(ioctl_replies(self.node))
        testbed.load_ioctl(self.node, script.name)

    def plug(self):
        if self.made:
            return self.testbed.uevent("/sys" + self.path, "add")
        minor = 64 + self.number
        self.made = self.testbed.add_from_string(
            f"P: {self.path}\nN: input/event{self.number}\nE: DEVNAME={self.node}\nE: SUBSYSTEM=input\n"
            f"E: ID_INPUT_JOYSTICK=1\nE: MAJOR=13\nE: MINOR={minor}\nA: dev=13:{minor}\n"
        )

    def unplug(self):
        self.testbed.uevent("/sys" + self.path, "remove")

    def send(self, kind, code, value):
        event, sync = struct.pack("qqHHi", 1, 0, kind, code, value), struct.pack("qqHHi", 1, 0, 0, 0, 0)
        os.write(self.testbed.get_dev_fd(self.node), event + sync)


def main():
    # The test bed and the scripts both go under TMPDIR, which the caller clears away.
    testbed, scratch = UMockdev.Testbed.new(), tempfile.mkdtemp()
    pads = [Pad(testbed, number, scratch) for number in (7, 8)]
    pads[0].plug()
    program = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
    try:
        for line in sys.stdin:
            verb, pad, *numbers = line.split()
            getattr(pads[int(pad)], verb)(*map(int, numbers))
    finally:
        program.terminate()


main()
