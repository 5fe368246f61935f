//! Standard output, shared by the main loop and the router's watcher.

use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, StdoutLock, Write};
use std::process;
use std::rc::Rc;

use serde::Serialize;
use serde_json::ser::Formatter;

/// Buffered standard output. A failure to write ends the program, quietly if the reader has merely gone away.
#[derive(Clone)]
pub(crate) struct Output(Rc<RefCell<BufWriter<StdoutLock<'static>>>>);

impl Output {
    pub(crate) fn new() -> Output {
        Output(Rc::new(RefCell::new(BufWriter::with_capacity(64 << 10, io::stdout().lock()))))
    }

    pub(crate) fn line(&self, line: impl Display) {
        or_exit(writeln!(self.0.borrow_mut(), "{line}"));
    }

    pub(crate) fn json_line(&self, value: impl Serialize) {
        let out = &mut *self.0.borrow_mut();
        let written = value.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, NoControls));
        or_exit(written.map_err(io::Error::from).and_then(|()| out.write_all(b"\n")));
    }

    pub(crate) fn flush(&self) {
        or_exit(self.0.borrow_mut().flush());
    }
}

fn or_exit(written: io::Result<()>) {
    match written {
        Ok(()) => {}
        Err(error) if error.kind() == ErrorKind::BrokenPipe => process::exit(0),
        Err(error) => {
            complain(format_args!("cannot write the output: {error}"));
            process::exit(1);
        }
    }
}

pub(crate) fn complain(message: impl Display) {
    // With standard error closed too there is nobody left to tell, and `eprintln!` would panic.
    let _ = writeln!(io::stderr(), "error: {message}");
}

/// Also escapes the control characters that JSON allows as they are, which a terminal would obey.
struct NoControls;

impl Formatter for NoControls {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, mut text: &str) -> io::Result<()> {
        while let Some((at, control)) = text.char_indices().find(|(_, letter)| letter.is_control()) {
            write!(out, "{}\\u{:04x}", &text[..at], u32::from(control))?;
            text = &text[at + control.len_utf8()..];
        }
        out.write_all(text.as_bytes())
    }
}
