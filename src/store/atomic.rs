//! Replacing a file so that a crash leaves all of the old one or all of the new.
//!
//! Shared folders and FAT refuse some of what makes that safe or tidy. What they refuse is done
//! without, since the file itself can still be written.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::iter;
use std::path::{Path, PathBuf};

use super::StoreError;

/// New contents, on disk under a hidden name. Dropping it leaves no trace.
pub struct AtomicFile {
    /// Always the same for one target, so that the next write clears up after one that was killed.
    hidden: PathBuf,
    target: PathBuf,
}

impl AtomicFile {
    pub fn new(
        path: &Path,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Self> {
        let target = behind_links(path);
        let pending = Self { hidden: hidden(&target, "new"), target };
        _ = fs::remove_file(&pending.hidden);
        let file = create_like(&pending.hidden, &pending.target)?;
        let mut writer = BufWriter::new(&file);
        fill(&mut writer).and_then(|()| writer.flush())?;
        sync(&file, File::sync_all).map(|()| pending)
    }

    pub fn commit(mut self) -> io::Result<()> {
        fs::rename(&self.hidden, &self.target)?;
        self.hidden = PathBuf::new();
        // Windows cannot open a folder, and has no need to.
        let folder = File::open(self.target.with_file_name("."));
        folder.map_or(Ok(()), |folder| sync(&folder, File::sync_all))
    }
}

impl Drop for AtomicFile {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.hidden);
    }
}

/// Creates or replaces the file in one go.
pub fn write(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), StoreError> {
    let written = AtomicFile::new(path, fill).and_then(AtomicFile::commit);
    written.map_err(|cause| StoreError::writing(path, cause))
}

/// Syncs as thoroughly as the file system allows.
pub fn sync(file: &File, thoroughly: fn(&File) -> io::Result<()>) -> io::Result<()> {
    let synced = thoroughly(file);
    // A shared folder on macOS refuses the full sync that Rust asks for, and takes a plain one.
    #[cfg(target_os = "macos")]
    let synced =
        synced.or_else(
            |cause| {
                if is_refusal(&cause) { Ok(rustix::fs::fsync(file)?) } else { Err(cause) }
            },
        );
    synced.or_else(|cause| if is_refusal(&cause) { Ok(()) } else { Err(cause) })
}

/// Whether a sync or a lock failed because the file system has no such thing, and not by a fault.
pub fn is_refusal(cause: &io::Error) -> bool {
    #[cfg(unix)]
    {
        use rustix::io::Errno;
        let refusals = [Errno::NOTSUP, Errno::NOLCK, Errno::NOTTY, Errno::BADF];
        if Errno::from_io_error(cause).is_some_and(|errno| refusals.contains(&errno)) {
            return true;
        }
    }
    // ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
    cfg!(windows) && matches!(cause.raw_os_error(), Some(1 | 50))
        || [ErrorKind::Unsupported, ErrorKind::InvalidInput, ErrorKind::PermissionDenied]
            .contains(&cause.kind())
}

/// A new file with the owner and permissions of `model`, as far as they can be set.
#[cfg(unix)]
fn create_like(path: &Path, model: &Path) -> io::Result<File> {
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt, fchown};
    let Ok(model) = model.metadata() else { return File::create_new(path) };
    let file = File::options().write(true).create_new(true).mode(model.mode()).open(path)?;
    _ = fchown(&file, Some(model.uid()), Some(model.gid()));
    _ = file.set_permissions(model.permissions());
    Ok(file)
}

#[cfg(not(unix))]
fn create_like(path: &Path, _: &Path) -> io::Result<File> {
    File::create_new(path)
}

/// `.fight.ron.lock`, for `fight.ron` and `lock`.
pub fn hidden(path: &Path, extension: &str) -> PathBuf {
    let mut name = OsString::from(".");
    name.push(path.file_name().unwrap_or_default());
    path.with_file_name(name).with_added_extension(extension)
}

/// The file that a symbolic link leads to, which need not exist yet.
pub fn behind_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default()
}
