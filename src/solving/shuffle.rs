//! A seeded shuffle of `0..len` that takes no memory. Seeds are a promise: never change this.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

const ROUNDS: usize = 12;
/// A Feistel network on very few bits mixes badly, so small ranges use a larger one.
const LEAST_BITS: u32 = 10;

#[derive(Clone, Debug)]
pub(super) struct Shuffle {
    len: u64,
    keys: [u64; ROUNDS],
}

impl Shuffle {
    pub fn new(len: u64, seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut stream = ChaCha8Rng::from_seed(key);
        Self { len, keys: std::array::from_fn(|_| stream.next_u64()) }
    }

    /// The number in place `at`: a Feistel network, applied until the result is in range.
    pub fn get(&self, at: u64) -> u64 {
        let bits = self.len.next_power_of_two().ilog2().max(LEAST_BITS);
        let (low_bits, high_bits) = (bits / 2, bits - bits / 2);
        let (mut high, mut low) = (at >> low_bits, at & ((1 << low_bits) - 1));
        loop {
            for [first, second] in self.keys.as_chunks().0 {
                low ^= mix(high ^ first) >> (64 - low_bits);
                high ^= mix(low ^ second) >> (64 - high_bits);
            }
            let number = high << low_bits | low;
            if number < self.len {
                return number;
            }
        }
    }
}

/// Stirs every bit into the top ones, with SplitMix64's multipliers.
fn mix(value: u64) -> u64 {
    let value = value.wrapping_mul(0xBF58_476D_1CE4_E5B9);
    (value ^ value >> 29).wrapping_mul(0x94D0_49BB_1331_11EB)
}
