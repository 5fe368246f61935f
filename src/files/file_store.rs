//! A [`Store`] on disk.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::{Store, text};

/// A file that is replaced atomically: a crash or a full disk in mid-save leaves the old one.
///
/// Its folder is created when it is first written. A file that could not be understood is copied to `NAME.corrupt`,
/// or `NAME.corrupt-2` and so on, before it is replaced.
#[derive(Clone, Debug)]
pub struct FileStore {
    path: PathBuf,
}

impl FileStore {
    /// The file at this path, which need not exist yet.
    pub fn new(path: impl Into<PathBuf>) -> FileStore {
        FileStore { path: path.into() }
    }
}

impl Store for FileStore {
    fn name(&self) -> String {
        self.path.display().to_string()
    }

    fn read(&mut self) -> io::Result<Option<Vec<u8>>> {
        match File::open(&self.path).and_then(text::read_limited) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            other => other.map(Some),
        }
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        // Through a link, so that a file kept among someone's dotfiles stays linked.
        let path = fs::canonicalize(&self.path).unwrap_or_else(|_| {
            // It may be a link to a file that is not there yet.
            fs::read_link(&self.path)
                .map_or_else(|_| self.path.clone(), |target| self.path.with_file_name("").join(target))
        });
        let mut draft = draft_beside(&path)?;
        draft.write_all(text.as_bytes())?;
        if let Ok(old) = fs::metadata(&path) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file().sync_all()?;
        draft.persist(path)?;
        Ok(())
    }

    fn keep_copy(&mut self) -> io::Result<()> {
        let mut draft = draft_beside(&self.path)?;
        io::copy(&mut File::open(&self.path)?, &mut draft)?;
        draft.as_file().sync_all()?;
        for nth in 1.. {
            let mut name = self.path.clone().into_os_string();
            name.push(if nth == 1 { ".corrupt".to_owned() } else { format!(".corrupt-{nth}") });
            match draft.persist_noclobber(name) {
                Err(taken) if taken.error.kind() == ErrorKind::AlreadyExists => draft = taken.file,
                Err(failed) => return Err(failed.error),
                Ok(_) => break,
            }
        }
        Ok(())
    }
}

/// In the same folder, because only a rename within one file system is atomic.
fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    NamedTempFile::new_in(folder)
}
