//! A cache of the last moves of solutions. Few boards are that near a goal, so most walks can stop
//! early, at one that an earlier walk has passed.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::puzzle::{Direction, Move, Order, Symmetry};
use crate::sys::cpu::prefetch;

/// A walk looks here when it has each of these numbers of moves left, or fewer.
pub(super) const ENDING_LENS: [u8; 2] = [MAX_LEN as u8, 12];
const MAX_LEN: usize = 18;

const SLOT_BITS: u32 = 18;
/// A slot holds the moves in its low bits, and above them the part of the key that its place does not.
const MOVE_BITS: u32 = 2 * MAX_LEN as u32;
const TAG_BITS: u32 = u64::BITS - MOVE_BITS;

/// It may forget an ending, but never confuses two.
pub(super) struct Endings(Box<[AtomicU64]>);

/// Everything that the moves from an entry depend on, scrambled one to one.
#[derive(Clone, Copy)]
pub(super) struct EndingKey(u64);

const STYLE_BITS: u32 = 3 + 2 * 4;

/// A number for the way in which moves are chosen, and turned for the caller.
pub(super) fn style(symmetry: Symmetry, order: Order) -> u16 {
    order.directions.iter().fold(symmetry.number() as u16, |all, &way| all << 2 | way as u16)
}

impl EndingKey {
    /// `style` is the result of [`style`].
    #[inline]
    pub fn new(index: u32, style: u16) -> Self {
        const ODD: u64 = 0x278D_DE6E_5FD3;
        const { assert!(u32::BITS + STYLE_BITS <= SLOT_BITS + TAG_BITS) };
        let key = u64::from(style) << u32::BITS | u64::from(index);
        Self(key.wrapping_mul(ODD) % (1 << (SLOT_BITS + TAG_BITS)))
    }

    #[inline]
    fn tag(self) -> u64 {
        self.0 << MOVE_BITS
    }
}

impl Endings {
    pub fn new() -> Self {
        Self((0..1 << SLOT_BITS).map(|_| AtomicU64::new(0)).collect())
    }

    #[inline]
    fn slot(&self, key: EndingKey) -> &AtomicU64 {
        &self.0[(key.0 >> TAG_BITS) as usize]
    }

    #[inline]
    pub fn prefetch(&self, key: EndingKey) {
        prefetch(self.slot(key));
    }

    /// The moves for `key`, two bits each, or 0 if they are not known.
    #[inline]
    pub fn get(&self, key: EndingKey) -> u64 {
        let moves = self.slot(key).load(Relaxed) ^ key.tag();
        if moves >> MOVE_BITS == 0 { moves } else { 0 }
    }

    #[inline]
    pub fn insert(&self, key: EndingKey, moves: &[Move]) {
        let bits = moves.iter().rfold(0, |bits, step| bits << 2 | step.direction() as u64);
        self.slot(key).store(key.tag() | bits, Relaxed);
    }
}

/// Fills `moves` from what [`Endings::get`] has returned.
#[inline]
pub(super) fn unpack(bits: u64, moves: &mut [Move]) {
    /// The two moves for each four bits.
    static TWOS: [[Move; 2]; 16] = {
        let (mut twos, mut at) = ([[Move::new(Direction::Up, 1); 2]; 16], 0);
        while at < 16 {
            twos[at] = [Move::new(Direction::ALL[at % 4], 1), Move::new(Direction::ALL[at / 4], 1)];
            at += 1;
        }
        twos
    };
    let all: [[Move; 2]; MAX_LEN / 2] =
        std::array::from_fn(|at| TWOS[(bits >> (4 * at) & 15) as usize]);
    moves.copy_from_slice(&all.as_flattened()[..moves.len()]);
}
