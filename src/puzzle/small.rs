//! Boards in the form that batches carry them. A [`Board`] takes 104 bytes, and copying those for
//! each question would cost more than answering it.

use super::{Board, Packed, PartialGoal, Shape, Target, TileNames};

/// A board of any shape in 16 bytes. Like a "small vector", it allocates only if it is large, or
/// if its tiles have letters or unusual numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum SmallBoard {
    /// The cells of a [`Packed`].
    Inline {
        cells: u64,
        shape: Shape,
    },
    Boxed(Box<(Board, TileNames)>),
}

/// A start and its goal.
pub(crate) type Pair = (SmallBoard, SmallGoal);

/// A [`Target`] in 16 bytes. Its tiles have the names of its start's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum SmallGoal {
    Board(SmallBoard),
    Partial(PartialGoal),
}

impl SmallBoard {
    #[inline]
    pub fn new(board: Board, names: TileNames) -> Self {
        if board.shape().cells() <= Packed::MAX_CELLS && names.are_usual() {
            Packed::of(&board).into()
        } else {
            Self::Boxed(Box::new((board, names)))
        }
    }

    /// What was written on its tiles.
    #[inline]
    pub fn names(&self) -> &TileNames {
        static USUAL: TileNames = TileNames::Usual;
        match self {
            Self::Inline { .. } => &USUAL,
            Self::Boxed(boxed) => &boxed.1,
        }
    }

    #[inline]
    pub fn shape(&self) -> Shape {
        match self {
            Self::Inline { shape, .. } => *shape,
            Self::Boxed(boxed) => boxed.0.shape(),
        }
    }

    #[inline]
    pub fn to_board(&self) -> Board {
        match self {
            Self::Inline { .. } => self.to_packed().into(),
            Self::Boxed(boxed) => boxed.0,
        }
    }

    /// The board must have at most [`Packed::MAX_CELLS`] cells, as those of a full table do.
    #[inline]
    pub fn to_packed(&self) -> Packed {
        match self {
            Self::Inline { cells, shape } => Packed::new(*shape, *cells),
            Self::Boxed(boxed) => Packed::of(&boxed.0),
        }
    }
}

impl From<Packed> for SmallBoard {
    #[inline]
    fn from(packed: Packed) -> Self {
        Self::Inline { cells: packed.cells, shape: packed.shape }
    }
}

impl From<Board> for SmallBoard {
    #[inline]
    fn from(board: Board) -> Self {
        Self::new(board, TileNames::Usual)
    }
}

impl SmallGoal {
    #[inline]
    pub fn to_target(&self) -> Target {
        match self {
            Self::Board(goal) => Target::Board(goal.to_board()),
            Self::Partial(goal) => Target::Partial(goal.clone()),
        }
    }

    /// The goal, if it is an ordinary one.
    #[inline]
    pub fn board(&self) -> Option<&SmallBoard> {
        match self {
            Self::Board(goal) => Some(goal),
            Self::Partial(_) => None,
        }
    }

    /// The goal, if it is a partial one.
    #[inline]
    pub fn partial(&self) -> Option<&PartialGoal> {
        match self {
            Self::Board(_) => None,
            Self::Partial(goal) => Some(goal),
        }
    }
}

impl<T: Into<SmallBoard>> From<T> for SmallGoal {
    #[inline]
    fn from(goal: T) -> Self {
        Self::Board(goal.into())
    }
}
