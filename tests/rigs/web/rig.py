"""Drives examples/web in Chromium with trusted events, after checking the backend with clippy for wasm32."""
import re
import sys
from pathlib import Path

from support import ROOT, Toolchain, apt_install, cross_toolchain, expect
from support.build import SLOW, WASM

sys.path.insert(0, str(Path(__file__).parent))

import check_desktop
import check_hosting
import check_keys
import check_pointers
from page import Page

PACKAGES = ["chromium", "xvfb", "xdotool"]
TARGET = WASM
EXAMPLE = ROOT / "examples/web"


def run(rig):
    apt_install(*PACKAGES)
    wasm = cross_toolchain(TARGET)
    wasm.env.setdefault("CARGO_TARGET_DIR", str(ROOT / "target"))
    # As in the example's workspace, so that the two share what they build.
    wasm.env["CARGO_PROFILE_DEV_DEBUG"] = "false"

    with rig.check("clippy has no warnings for wasm32"):
        library = ["--package", "input-router", "--no-default-features", "--features", "web,files"]
        wasm.cargo("clippy", *library, "--", "-Dwarnings")
        wasm.cargo("clippy", "--package", "page", "--", "-Dwarnings", cwd=EXAMPLE)
        Toolchain(wasm.env).cargo("clippy", "--package", "serve", "--all-targets", "--", "-Dwarnings", cwd=EXAMPLE)

    with rig.check("the manual shows the example that is compiled"):
        example = (EXAMPLE / "page/src/minimal.rs").read_text()
        expect(example in (ROOT / "docs/platforms/web.md").read_text(), "docs/platforms/web.md differs from minimal.rs")

    print("building and serving the example")
    server = rig.start(["cargo", "run", "--manifest-path", EXAMPLE / "Cargo.toml", "--", "0"], env=wasm.env)
    url = server.wait_for(re.compile(r"^serving http://127\.0\.0\.1:"), timeout=SLOW)[-1].split()[-1]

    page = Page(rig, url)
    for checks in (check_keys, check_pointers, check_hosting):
        checks.check(page)
    page.chromium.close()
    check_desktop.check(rig, url)
