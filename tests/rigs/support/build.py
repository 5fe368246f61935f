"""System packages, toolchains and builds. Each step skips what is already there."""
import json
import os
import shutil
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from .checks import Failure, expect
from .program import command

ROOT = Path(__file__).resolve().parents[3]
WASM = "wasm32-unknown-unknown"
CROSS_RUST = Path.home() / ".cache/input-router/cross-rust"
CROSS_RUST_VERSION = "1.96.0"
# Seconds, for a download or a build from cold.
SLOW = 1800


def apt_install(*packages):
    """Installs those of the Debian packages that are missing."""

    def is_installed(package):
        query = ["dpkg-query", "--show", "--showformat=${db:Status-Status}\n", package]
        return "installed" in subprocess.run(query, capture_output=True, text=True).stdout.split()

    expect(shutil.which("apt-get"), f"the rigs run on Debian or Ubuntu; this one needs {', '.join(packages)}")
    if missing := [package for package in packages if not is_installed(package)]:
        print(f"installing {' '.join(missing)}")
        apt = [] if os.geteuid() == 0 else ["sudo"]
        apt += ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-o", "DPkg::Lock::Timeout=300"]
        command([*apt, "update"], timeout=SLOW)
        command([*apt, "install", "--yes", "--no-install-recommends", *missing], timeout=SLOW)


@dataclass
class Toolchain:
    """How to call cargo for one target. The default is the host."""

    #: What to add to the environment.
    env: dict = field(default_factory=dict)
    #: What follows cargo's subcommand: `--target`, and `-Zbuild-std` if the target's library must be built.
    args: list = field(default_factory=list)

    def cargo(self, subcommand, *args, env=None, cwd=ROOT):
        """Runs cargo to its end and returns its output."""
        return command(["cargo", subcommand, *self.args, *args], env=self.env | (env or {}), cwd=cwd, timeout=SLOW)


def cross_toolchain(target):
    """The `Toolchain` for wasm32-unknown-unknown or x86_64-pc-windows-gnu.

    That is rustup's, if it has the target or can add it. Otherwise it is conda-forge's, installed with micromamba.
    """
    try:
        if target not in command(["rustup", "target", "list", "--installed"], cwd=ROOT).split():
            command(["rustup", "target", "add", target], env={"RUSTUP_MAX_RETRIES": "0"}, cwd=ROOT, timeout=180)
        return Toolchain(args=["--target", target])
    except Failure:
        print(f"rustup cannot provide {target}; using conda-forge's Rust {CROSS_RUST_VERSION}")
    if not all((CROSS_RUST / part).exists() for part in ("bin/cargo", f"lib/rustlib/{WASM}", "lib/rustlib/src")):
        expect(shutil.which("micromamba"), f"building for {target} needs `rustup target add {target}` or micromamba")
        packages = [f"{name}={CROSS_RUST_VERSION}" for name in ("rust", f"rust-std-{WASM}", "rust-src")]
        command(["micromamba", "create", "--yes", "--prefix", CROSS_RUST, "-c", "conda-forge", *packages], timeout=SLOW)
    # A directory of its own, or the two compilers would keep rebuilding each other's build scripts.
    env = {"PATH": f"{CROSS_RUST / 'bin'}{os.pathsep}{os.environ['PATH']}", "CARGO_TARGET_DIR": str(ROOT / "target/cross")}
    if (CROSS_RUST / "lib/rustlib" / target).exists():
        return Toolchain(env, ["--target", target])
    return Toolchain(env | {"RUSTC_BOOTSTRAP": "1"}, ["--target", target, "-Zbuild-std"])


def build_example(name, *features, toolchain=None, args=()):
    """Builds one of the root package's examples with these features, and returns the path of the result."""
    print(f"building the example {name}")
    options = ["--example", name, "--features", ",".join(features), "--message-format=json-render-diagnostics", *args]
    output = (toolchain or Toolchain()).cargo("build", "--package", "input-router", *options)
    for message in map(json.loads, output.splitlines()):
        if message["reason"] == "compiler-artifact" and "example" in message["target"]["kind"]:
            return Path(message["executable"] or message["filenames"][0])
    raise Failure(f"cargo built no example called {name}")
