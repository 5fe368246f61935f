//! From bytes to text.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{FileError, MAX_BYTES};

/// UTF-8 as it is, less any byte-order mark, and UTF-16 with its mark as UTF-8.
pub(crate) fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// Reads a file, or just enough of it to know that it is too long.
pub(super) fn read_limited(file: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(crate) const TOO_LONG: &str = "longer than the limit of 16 MiB";
pub(crate) const NOT_TEXT: &str = "this is not UTF-8 text; save the file as UTF-8";

pub(super) fn decode(file: &str, bytes: &[u8]) -> Result<String, FileError> {
    if bytes.len() > MAX_BYTES {
        return Err(FileError::content(file, None, format_args!("the file is {TOO_LONG}")));
    }
    let mut utf8 = Vec::with_capacity(bytes.len());
    decoded(bytes).read_to_end(&mut utf8).map_err(|error| FileError::io(file, error))?;
    String::from_utf8(utf8).map_err(|error| {
        FileError::content(file, line_at(error.as_bytes(), error.utf8_error().valid_up_to()), NOT_TEXT)
    })
}

/// The number of the line that holds this byte.
pub(super) fn line_at(text: &[u8], offset: usize) -> usize {
    1 + text.iter().take(offset).filter(|&&byte| byte == b'\n').count()
}
