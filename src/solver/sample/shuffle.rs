//! A seeded shuffle of `0..len` that takes no memory. Seeds are a promise: never change this.

use super::dice::Dice;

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
        let mut dice = Dice::new(seed, [0; 3]);
        Self { len, keys: std::array::from_fn(|_| dice.word()) }
    }

    /// Replaces each place by the number there: a Feistel network, applied until that is in range.
    /// All places take each round together, since the rounds of one wait for each other.
    pub fn apply(&self, places: &mut [u64]) {
        let bits = self.len.next_power_of_two().ilog2().max(LEAST_BITS);
        let (low_bits, high_bits) = (bits / 2, bits - bits / 2);
        let halves =
            |(at, place): (usize, &u64)| (at, place >> low_bits, place & ((1 << low_bits) - 1));
        let mut pending: Vec<_> = places.iter().enumerate().map(halves).collect();
        while !pending.is_empty() {
            for [first, second] in self.keys.as_chunks().0 {
                for (_, high, low) in &mut pending {
                    *low ^= mix(*high ^ first) >> (64 - low_bits);
                    *high ^= mix(*low ^ second) >> (64 - high_bits);
                }
            }
            pending.retain(|&(at, high, low)| {
                places[at] = high << low_bits | low;
                places[at] >= self.len
            });
        }
    }
}

/// Stirs every bit into the top ones, with SplitMix64's multipliers.
fn mix(value: u64) -> u64 {
    let value = value.wrapping_mul(0xBF58_476D_1CE4_E5B9);
    (value ^ value >> 29).wrapping_mul(0x94D0_49BB_1331_11EB)
}
