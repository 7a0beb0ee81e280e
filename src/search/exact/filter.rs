//! A set of boards that may wrongly say yes, but never wrongly no: a Bloom filter.

/// Fewer would let wrong yeses multiply down a search.
const BITS_EACH: u64 = 32;
/// 256 MiB.
const MOST_BITS: u64 = 1 << 31;

/// Boards, each with its depth.
pub(super) struct Filter {
    words: Vec<u64>,
    /// Leaves of a hash just a word's number.
    shift: u32,
}

impl Filter {
    /// The most boards that the largest filter tells well from others.
    pub const MOST_BOARDS: u64 = MOST_BITS / 8;

    pub fn for_boards(boards: u64) -> Self {
        let words = (boards * BITS_EACH).clamp(128, MOST_BITS).next_power_of_two() / 64;
        Self { words: vec![0; words as usize], shift: 64 - words.ilog2() }
    }

    #[inline]
    pub fn insert(&mut self, hash: u64, depth: u32) {
        let (word, bits) = self.locate(hash, depth);
        self.words[word] |= bits;
    }

    #[inline]
    pub fn may_hold(&self, hash: u64, depth: u32) -> bool {
        let (word, bits) = self.locate(hash, depth);
        self.words[word] & bits == bits
    }

    /// Two bits of one word, for one cache miss.
    #[inline]
    fn locate(&self, hash: u64, depth: u32) -> (usize, u64) {
        let hash = hash.wrapping_add(depth.into()).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        ((hash >> self.shift) as usize, 1 << (hash >> 20 & 63) | 1 << (hash >> 26 & 63))
    }
}
