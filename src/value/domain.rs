//! DNS names, which have many spellings.

/// The one spelling of a name: in lower case, with no final dot, and with Route 53's octal escapes for all but letters,
/// digits, `-`, `_` and `*`. A lone dot is the root, and is kept.
pub fn canonical_domain(name: &str) -> String {
    let mut rest = name.strip_suffix('.').filter(|rest| !rest.is_empty()).unwrap_or(name).as_bytes();
    let mut canonical = String::with_capacity(rest.len());
    loop {
        let (byte, is_escaped);
        (byte, is_escaped, rest) = match rest {
            [] => return canonical,
            [b'\\', a @ b'0'..=b'3', b @ b'0'..=b'7', c @ b'0'..=b'7', tail @ ..] => {
                ((a - b'0') * 64 + (b - b'0') * 8 + (c - b'0'), true, tail)
            }
            [plain, tail @ ..] => (*plain, false, tail),
        };
        // An escaped dot is part of a label.
        if byte.is_ascii_alphanumeric() || b"-_*".contains(&byte) || (byte == b'.' && !is_escaped) {
            canonical.push(byte.to_ascii_lowercase().into());
        } else {
            canonical += &format!("\\{byte:03o}");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_of_a_name_gives_the_same() {
        for (name, canonical) in [
            (r"\052.Example.com.", "*.example.com"),
            ("0/25.2.0.192.in-addr.arpa", r"0\05725.2.0.192.in-addr.arpa"),
            (r"0\05725.2.0.192.in-addr.arpa.", r"0\05725.2.0.192.in-addr.arpa"),
            (r"a b\101.com", r"a\040ba.com"),
            (r"a\056b.com", r"a\056b.com"),
            (r"a\9", r"a\1349"),
            (".", "."),
        ] {
            assert_eq!([canonical_domain(name), canonical_domain(canonical)], [canonical; 2]);
        }
    }
}
