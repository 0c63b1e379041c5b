use serde::Serialize;
use sha2::{Digest, Sha256};

/// SHA-256 in hex. Each part comes after its length, so no two lists give the same stream.
pub fn digest<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update((part.len() as u64).to_le_bytes());
        hash.update(part);
    }
    let bytes = hash.finalize();
    let (halves, _) = bytes.as_chunks::<16>();
    halves.iter().map(|&half| format!("{:032x}", u128::from_be_bytes(half))).collect()
}

/// The digest of a value's JSON.
pub fn digest_of_value(value: &impl Serialize) -> String {
    let json = serde_json::to_vec(value).expect("our maps have only strings as keys");
    digest([json.as_slice()])
}
