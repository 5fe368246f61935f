//! The `input-router` program, run as a person would run it.

mod check;
mod replay;
mod scenarios;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

struct Run {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Run {
    #[track_caller]
    fn succeeded(self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.err);
        self.out
    }

    /// The message of a run that was refused as bad input.
    #[track_caller]
    fn refused(self) -> String {
        assert_eq!(self.status, Some(2), "{}", self.err);
        self.err.trim_end().to_owned()
    }
}

fn program() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_input-router"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut child = program().args(arguments).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = std::thread::scope(|scope| {
        // The program stops reading at a bad line, so the rest may have nowhere to go.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

fn reports(recording: impl AsRef<[u8]>) -> Vec<Value> {
    run(&["replay", "--json", "-"], recording).succeeded().lines().map(|line| line.parse().unwrap()).collect()
}

fn in_workspace(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// Compares text with the snapshot of this name in the workspace's `snapshots/`.
#[track_caller]
fn assert_snapshot(name: &str, text: &str) {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(in_workspace("snapshots"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name, text));
}

/// The same text as Windows editors and shells save it.
fn saved_in_other_ways(text: &str) -> [Vec<u8>; 4] {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(to_bytes).collect();
    [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), marked.clone().into_bytes(), text.trim_end().into()]
}
