//! Secrets from this machine: variables and files.

use std::env::{self, VarError};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::session::{ErrorKind, ProviderError};

/// The limit on a secret file, in bytes. No request could carry a larger value.
const MAX_FILE: u64 = 256 * 1024;

/// An empty value counts as missing: that is how CI passes a secret that was never defined.
pub fn variable(name: &str) -> Result<String, ProviderError> {
    let missing = |what| ProviderError::new(ErrorKind::NotFound, what).advise(format!("Set {name} for this command."));
    match env::var(name) {
        Ok(value) if value.is_empty() => Err(missing("the variable is empty")),
        Ok(value) => Ok(value),
        Err(VarError::NotPresent) => Err(missing("the variable is not set")),
        Err(VarError::NotUnicode(_)) => Err(ProviderError::new(ErrorKind::Refused, "the variable is not UTF-8 text")),
    }
}

/// An empty file counts as missing too: whatever rotates it may be halfway through writing it.
pub fn file(path: &Path) -> Result<String, ProviderError> {
    let text = text_file(path, MAX_FILE)?;
    match text.strip_suffix("\r\n").or_else(|| text.strip_suffix('\n')).unwrap_or(&text) {
        "" => Err(ProviderError::new(ErrorKind::NotFound, format!("{} is empty", path.display()))),
        text => Ok(text.to_owned()),
    }
}

/// The text of a file of at most `limit` bytes, however an editor has encoded it.
pub fn text_file(path: &Path, limit: u64) -> Result<String, ProviderError> {
    let fault = |kind, what: &str| ProviderError::new(kind, format!("{} {what}", path.display()));
    let unreadable = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => fault(ErrorKind::NotFound, "does not exist")
            .advise("The path is relative to the file that has the reference."),
        _ => fault(ErrorKind::Refused, &format!("cannot be read: {error}")),
    };
    // Opening a pipe or a device could wait for ever.
    if !path.metadata().map_err(unreadable)?.is_file() {
        return Err(fault(ErrorKind::Refused, "is not a regular file"));
    }
    let mut bytes = Vec::new();
    File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes)).map_err(unreadable)?;
    if bytes.len() as u64 > limit {
        return Err(fault(ErrorKind::Refused, &format!("is larger than {} KiB", limit / 1024)));
    }
    let binary = || fault(ErrorKind::Refused, "is not text").advise("Save it as UTF-8, in Base64 if it is binary.");
    let text = decode(bytes).ok_or_else(binary)?;
    Ok(text.strip_prefix('\u{feff}').unwrap_or(&text).to_owned())
}

/// UTF-8, or the UTF-16 that Windows PowerShell writes.
fn decode(bytes: Vec<u8>) -> Option<String> {
    let unit = match bytes[..] {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => return String::from_utf8(bytes).ok(),
    };
    let (pairs, []) = bytes.as_chunks() else { return None };
    char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holding(bytes: &[u8]) -> Result<String, ProviderError> {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("secret"), bytes).unwrap();
        file(&folder.path().join("secret"))
    }

    #[test]
    fn files_as_editors_save_them_mean_the_same() {
        for bytes in [&b"pw"[..], b"pw\n", b"pw\r\n", b"\xef\xbb\xbfpw\r\n", b"\xff\xfep\0w\0\r\0\n\0"] {
            assert_eq!(holding(bytes).unwrap(), "pw");
        }
        assert_eq!(holding(b" pw\n\n").unwrap(), " pw\n");
    }

    #[test]
    fn what_cannot_be_a_secret_is_refused_without_being_quoted() {
        assert_eq!(holding(b"\n").unwrap_err().kind, ErrorKind::NotFound);
        assert!(holding(&vec![b'x'; 300_000]).unwrap_err().message.ends_with("larger than 256 KiB"));
        assert!(!holding(b"canary\xff").unwrap_err().message.contains("canary"));
        assert!(file(tempfile::tempdir().unwrap().path()).unwrap_err().message.ends_with("not a regular file"));
    }

    #[test]
    fn a_name_that_no_variable_can_have_is_simply_missing() {
        for name in ["", "A=B", "A\0B"] {
            assert_eq!(variable(name).unwrap_err().kind, ErrorKind::NotFound);
        }
    }
}
