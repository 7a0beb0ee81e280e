//! What each field holds. Replies and batches both take their values from here.

use super::{Field, Need};
use crate::error::Result;
use crate::grade::Assessment;
use crate::puzzle::Distance;
use crate::puzzle::{Board, Move, Order};
use crate::solver::{Routes, Solution, Solver};

/// A field's value, before it is written in some format.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Item<'a> {
    /// Not proved.
    Unknown,
    /// Nothing to say, such as the reason of a good answer.
    Absent,
    Number(i128),
    /// A number if it is proved. Otherwise only a line of text can show it, as a range.
    Distance(Distance),
    Text(&'a str),
    /// A sequence of moves, or `None` if there is no way.
    Solution(Option<&'a [Move]>),
    /// Moves that each stand alone.
    Choices(&'a [Move]),
}

impl From<Option<i32>> for Item<'_> {
    #[inline]
    fn from(number: Option<i32>) -> Self {
        number.map_or(Self::Unknown, |number| Self::Number(number.into()))
    }
}

/// An answer, field by field.
pub(crate) trait Facts {
    fn get(&self, field: Field) -> Item<'_>;
}

/// An answer of `query` or `solve`. What no field asks for may be left out.
#[derive(Clone, Copy)]
pub(crate) struct Solved<'a> {
    pub distance: Distance,
    pub moves: Option<&'a [Move]>,
    pub count: Option<u128>,
    pub best_moves: Option<&'a [Move]>,
}

impl From<Distance> for Solved<'_> {
    #[inline]
    fn from(distance: Distance) -> Self {
        Self { distance, moves: None, count: None, best_moves: None }
    }
}

impl Facts for Solved<'_> {
    #[inline]
    fn get(&self, field: Field) -> Item<'_> {
        match field {
            Field::Distance => Item::Distance(self.distance),
            Field::Lower => Item::Number(self.distance.lower().into()),
            Field::Upper => self.distance.upper().into(),
            Field::Solution => Item::Solution(self.moves),
            Field::SolutionCount => self
                .count
                .map_or(Item::Unknown, |count| Item::Number(count.try_into().unwrap_or(i128::MAX))),
            Field::BestMoves => self.best_moves.map_or(Item::Unknown, Item::Choices),
            _ => Item::Absent,
        }
    }
}

/// What a solver found for some fields of `query` or `solve`.
pub(crate) struct Finding {
    first: Solution,
    count: Option<u128>,
    best_moves: Option<Vec<Move>>,
    routes: Option<Routes>,
}

impl Finding {
    /// Finds what `fields` take, and no more.
    pub fn new(
        solver: &Solver,
        (start, goal): (&Board, &Board),
        order: Order,
        fields: &[Field],
    ) -> Result<Self> {
        let just = |first| Self { first, count: None, best_moves: None, routes: None };
        let routes = match Need::of(fields) {
            Need::Distance => {
                return Ok(just(Solution { distance: solver.distance(start, goal)?, moves: None }));
            }
            Need::Solution => return solver.solve(start, goal, order).map(just),
            Need::Routes => solver.routes(start, goal, order)?,
        };
        let moves = routes.iter().next().transpose()?;
        Ok(Self {
            first: Solution { distance: routes.distance(), moves },
            count: if fields.contains(&Field::SolutionCount) { routes.count()? } else { None },
            best_moves: if fields.contains(&Field::BestMoves) {
                routes.best_moves()?
            } else {
                None
            },
            routes: Some(routes),
        })
    }

    /// The answer, with the first solution.
    pub fn first(&self) -> Solved<'_> {
        Solved {
            distance: self.first.distance,
            moves: self.first.moves.as_deref(),
            count: self.count,
            best_moves: self.best_moves.as_deref(),
        }
    }

    /// Every solution, if the fields took them.
    pub fn solutions(&self) -> impl Iterator<Item = Result<Vec<Move>>> {
        self.routes.iter().flat_map(Routes::iter)
    }
}

/// An answer of `check`.
pub(crate) struct Graded<'a> {
    pub assessment: &'a Assessment,
    pub extracted: Option<&'a str>,
    pub file: Option<&'a str>,
}

impl Facts for Graded<'_> {
    #[inline]
    fn get(&self, field: Field) -> Item<'_> {
        let text = |text| Option::map_or(text, Item::Absent, Item::Text);
        match field {
            Field::Verdict => Item::Text(self.assessment.verdict.as_str()),
            Field::Length => Item::Number(self.assessment.length as i128),
            Field::Optimal => self.assessment.optimal.number().into(),
            Field::Remaining => self.assessment.remaining.number().into(),
            Field::Extracted => text(self.extracted),
            Field::Reason => text(self.assessment.reason.as_deref()),
            Field::Answers => text(self.file),
            _ => Item::Absent,
        }
    }
}
