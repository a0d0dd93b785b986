//! Replacing a file in one step, so that a crash leaves either the whole old one or the whole new one.

use std::{
    fs::{self, File, Metadata},
    io::{self, ErrorKind, Write},
    os::unix::fs::{MetadataExt, OpenOptionsExt, fchown},
    path::{Path, PathBuf},
    time::Duration,
};

/// A draft is named `.haulstead-draft-1`, and locked for as long as it is being written.
const DRAFT: &str = ".haulstead-draft-";
/// As many as the system itself would follow.
const MOST_LINKS: usize = 40;

/// The file that a path stands for once links are followed. It need not exist yet, but is no folder, pipe or device.
pub fn target(path: &Path) -> io::Result<PathBuf> {
    match fs::metadata(path) {
        Ok(file) if !file.is_file() => return Err(io::Error::other("this is not a regular file")),
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(next) = fs::read_link(&path) else { break };
        path = folder_of(&path).join(next);
    }
    Ok(path)
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(".".as_ref())
}

/// An error means that the old file is still there. `last` runs just before the switch.
pub fn replace(path: &Path, bytes: &[u8], last: impl FnOnce()) -> io::Result<()> {
    let path = target(path)?;
    let (folder, old) = (folder_of(&path), fs::metadata(&path).ok());
    clear_drafts(folder);
    let (draft, mut file) = new_draft(folder, old.as_ref())?;
    let written = file.write_all(bytes).and_then(|()| file.sync_all()).and_then(|()| {
        last();
        fs::rename(&draft, &path)
    });
    if written.is_err() {
        _ = fs::remove_file(&draft);
    }
    // Some file systems cannot sync a folder. The new file is whole and in place all the same.
    _ = File::open(folder).and_then(|folder| folder.sync_all());
    written
}

fn new_draft(folder: &Path, old: Option<&Metadata>) -> io::Result<(PathBuf, File)> {
    let mut number = 0;
    loop {
        number += 1;
        let path = folder.join(format!("{DRAFT}{}-{number}", std::process::id()));
        let file = match create_like(&path, old) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
            created => created?,
        };
        _ = file.lock();
        return Ok((path, file));
    }
}

/// A new file with the owner and the mode of another, which at no moment lets in more readers than that one.
pub fn create_like(path: &Path, old: Option<&Metadata>) -> io::Result<File> {
    let file =
        File::options().write(true).create_new(true).mode(if old.is_some() { 0o600 } else { 0o666 }).open(path)?;
    if let Some(old) = old {
        // Only root may give a file away, and some file systems have no modes.
        _ = fchown(&file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(&file, None, Some(old.gid())));
        _ = file.set_permissions(old.permissions());
    }
    Ok(file)
}

/// Removes the drafts of games that were killed while they saved.
pub fn clear_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if !entry.file_name().as_encoded_bytes().starts_with(DRAFT.as_bytes()) {
            continue;
        }
        let Ok(draft) = entry.metadata() else { continue };
        // One that has only just been made is empty, and may not be locked yet.
        let age = draft.modified().ok().and_then(|written| written.elapsed().ok());
        let is_begun = draft.len() > 0 || age > Some(Duration::from_secs(60));
        if draft.is_file() && is_begun && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok()) {
            _ = fs::remove_file(entry.path());
        }
    }
}
