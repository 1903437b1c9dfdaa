//! The hash of the keyword table. The build script fills the table with it, and the lexer reads it.

pub const SLOTS: usize = 4096;

/// Ignores letter case. `word` must not be empty.
pub fn slot(word: &[u8]) -> usize {
    let at = |index: usize| u32::from(word[index] | 0x20);
    let last = word.len() - 1;
    let sample = at(0) | at(last / 2) << 8 | at(last) << 16 | (at(last.min(1)) + word.len() as u32) << 24;
    (sample.wrapping_mul(0x9E37_79B1) >> 20) as usize
}
