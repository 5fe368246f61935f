//! The one error of every file format.

use std::{fmt, io};

/// Something went wrong with a file. It displays as `file:line: cause`.
#[derive(Debug)]
pub struct FileError {
    file: String,
    line: Option<usize>,
    cause: Cause,
}

#[derive(Debug)]
enum Cause {
    Io(io::Error),
    Content(String),
}

impl FileError {
    pub(crate) fn io(file: &str, error: io::Error) -> FileError {
        FileError { file: file.to_owned(), line: None, cause: Cause::Io(error) }
    }

    pub(crate) fn content(file: &str, line: impl Into<Option<usize>>, cause: impl fmt::Display) -> FileError {
        FileError { file: file.to_owned(), line: line.into(), cause: Cause::Content(cause.to_string()) }
    }

    /// The file's path, or the name that was given for it.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line, from 1, if the fault has one.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The system's error, if the fault is in reading or writing rather than in what the file says.
    pub fn io_error(&self) -> Option<&io::Error> {
        match &self.cause {
            Cause::Io(error) => Some(error),
            Cause::Content(_) => None,
        }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Not `{:?}`, which would double the backslashes of a Windows path.
        for letter in self.file.chars() {
            if letter.is_control() { write!(f, "{}", letter.escape_debug()) } else { write!(f, "{letter}") }?;
        }
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        match &self.cause {
            Cause::Io(error) => write!(f, ": {error}"),
            Cause::Content(cause) => write!(f, ": {cause}"),
        }
    }
}

impl std::error::Error for FileError {}
