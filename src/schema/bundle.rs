//! The schemas that the binary embeds.

use std::io::{Cursor, Read};
use std::sync::LazyLock;

use zip::ZipArchive;

use super::own;

static BUNDLE: LazyLock<Option<ZipArchive<Cursor<&[u8]>>>> =
    LazyLock::new(|| ZipArchive::new(Cursor::new(&include_bytes!("bundle.zip")[..])).ok());

pub fn text(name: &str) -> Option<String> {
    if let Some(text) = own::text(name) {
        return Some(text);
    }
    let mut text = String::new();
    BUNDLE.clone()?.by_name(name).ok()?.read_to_string(&mut text).ok()?;
    Some(text)
}

pub fn type_names() -> impl Iterator<Item = String> {
    let files = BUNDLE.iter().flat_map(|bundle| bundle.file_names().flatten().map(String::from));
    files.filter(|name| name.contains("::")).chain(own::type_names().map(String::from))
}
