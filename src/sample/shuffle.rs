//! A seeded shuffle of `0..len` that takes constant memory. A seed must give the same boards in
//! every release, so never change its output.

use super::rng::SeededRng;

const ROUNDS: usize = 12;
/// A Feistel network on very few bits mixes badly, so small ranges use a larger one.
const MIN_BITS: u32 = 10;

#[derive(Clone, Debug)]
pub(super) struct Shuffle {
    len: u64,
    keys: [u64; ROUNDS],
}

impl Shuffle {
    pub fn new(len: u64, seed: u64) -> Self {
        let mut rng = SeededRng::new(seed, [0; 3]);
        Self { len, keys: std::array::from_fn(|_| rng.word()) }
    }

    /// Replaces each index in `places` by its shuffled value. A Feistel network is applied
    /// repeatedly until the value is in range (cycle walking). All indexes go through each round
    /// together, because the rounds for a single index cannot overlap.
    #[inline(always)]
    pub fn apply(&self, places: &mut [u64]) {
        let bits = self.len.next_power_of_two().ilog2().max(MIN_BITS);
        let (low_bits, high_bits) = (bits / 2, bits - bits / 2);
        let mut pending: Vec<_> = (0..places.len()).collect();
        while !pending.is_empty() {
            let mut highs: Vec<_> = pending.iter().map(|&at| places[at] >> low_bits).collect();
            let mut lows: Vec<_> = pending.iter().map(|&at| places[at] % (1 << low_bits)).collect();
            for [first, second] in self.keys.as_chunks().0 {
                round(&mut lows, &highs, *first, low_bits);
                round(&mut highs, &lows, *second, high_bits);
            }
            for ((&at, high), low) in pending.iter().zip(highs).zip(lows) {
                places[at] = high << low_bits | low;
            }
            pending.retain(|&at| places[at] >= self.len);
        }
    }
}

#[inline(always)]
fn round(halves: &mut [u64], others: &[u64], key: u64, bits: u32) {
    for (half, other) in halves.iter_mut().zip(others) {
        *half ^= mix(other ^ key) >> (64 - bits);
    }
}

/// Mixes every bit into the top bits, with SplitMix64's multipliers.
#[inline(always)]
fn mix(value: u64) -> u64 {
    let value = value.wrapping_mul(0xBF58_476D_1CE4_E5B9);
    (value ^ value >> 29).wrapping_mul(0x94D0_49BB_1331_11EB)
}
