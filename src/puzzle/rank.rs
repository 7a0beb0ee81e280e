//! The Cantor rank of a permutation: its position in lexicographic order.

/// The maximum length of a permutation. Its rank then fits in 32 bits, and each digit in 4.
pub(crate) const MAX_LEN: usize = 12;

/// A permutation of `0..len` in its first `len` places.
pub(crate) type Permutation = [u8; MAX_LEN];

pub(crate) const FACTORIAL: [usize; MAX_LEN + 1] = {
    let mut table = [1; MAX_LEN + 1];
    let mut n = 1;
    while n <= MAX_LEN {
        table[n] = table[n - 1] * n;
        n += 1;
    }
    table
};

/// A one in each four-bit field.
const ONES: u64 = 0x1111_1111_1111_1111;

/// The digits of a rank in the factorial number system (the Lehmer code), four bits each, with
/// digit 0 in the lowest bits.
///
/// Digit `i` counts the later elements that are smaller than element `i`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Digits(pub u64);

impl Digits {
    #[inline]
    pub fn of(permutation: &[u8]) -> Self {
        // Field v of `smaller` counts the values below v that are still to come.
        let mut smaller = 0xFEDC_BA98_7654_3210_u64;
        let mut digits = 0;
        for (place, &value) in permutation.iter().enumerate() {
            digits |= (smaller >> (4 * value) & 15) << (4 * place);
            smaller -= ONES << 4 << (4 * value);
        }
        Self(digits)
    }

    #[inline]
    pub fn from_rank(rank: usize, len: usize) -> Self {
        // Always compute all twelve digits, so the divisors are constants and the steps
        // independent.
        let digit = |weight: usize| rank as u32 / FACTORIAL[weight] as u32 % (weight as u32 + 1);
        let digits = (0..MAX_LEN).fold(0, |digits, weight| digits << 4 | u64::from(digit(weight)));
        Self(digits >> (4 * (MAX_LEN - len)))
    }

    /// The digits of the given parity whose rank, halved, is `half_rank`.
    ///
    /// Ranks `2k` and `2k + 1` differ by a swap of the last two elements, so one is odd and the
    /// other even.
    #[inline]
    pub fn from_half_rank(half_rank: usize, len: usize, odd: bool) -> Self {
        let digits = Self::from_rank(2 * half_rank, len);
        Self(digits.0 | u64::from(digits.is_odd() != odd) << (4 * (len - 2)))
    }

    #[inline]
    pub fn get(self, place: usize) -> usize {
        (self.0 >> (4 * place) & 15) as usize
    }

    #[inline]
    pub fn rank(self, len: usize) -> usize {
        (0..len).map(|place| self.get(place) * FACTORIAL[len - 1 - place]).sum()
    }

    /// Whether the number of inversions, which is the sum of the digits, is odd.
    #[inline]
    pub fn is_odd(self) -> bool {
        (self.0 & ONES).wrapping_mul(ONES) >> 60 & 1 == 1
    }

    #[inline]
    pub fn permutation(self, len: usize) -> Permutation {
        let mut unused = 0xFEDC_BA98_7654_3210_u64;
        let mut permutation = Permutation::default();
        for (place, value) in permutation.iter_mut().enumerate().take(len) {
            let shift = 4 * self.get(place);
            let below = (1 << shift) - 1;
            *value = (unused >> shift & 15) as u8;
            unused = unused & below | unused >> 4 & !below;
        }
        permutation
    }
}

#[inline]
pub(crate) fn rank(permutation: &[u8]) -> usize {
    Digits::of(permutation).rank(permutation.len())
}

#[inline]
pub(crate) fn unrank(rank: usize, len: usize) -> Permutation {
    Digits::from_rank(rank, len).permutation(len)
}
