//! Digests and random identifiers.

use sha2::{Digest, Sha256};

pub fn digest(content: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(content))
}

pub fn uuid() -> String {
    uuid::Uuid::new_v4().to_string()
}

pub fn random_hex(length: usize) -> String {
    (0..length).map(|_| fastrand::digit(16)).collect()
}
