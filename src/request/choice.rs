//! Which fields an answer has, and how much work they take.

use super::Field;
use crate::error::{Error, Result};
use crate::grade::Wanted;

/// A kind of question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Query,
    Solve,
    Check,
}

impl Command {
    fn usual(self) -> &'static [Field] {
        use Field::*;
        match self {
            Self::Query => &[Distance],
            Self::Solve => &[Distance, Solution, SolutionCount, BestMoves],
            Self::Check => &[Verdict, Length, Optimal, Remaining],
        }
    }

    fn optional(self) -> &'static [Field] {
        use Field::*;
        match self {
            Self::Query => &[Lower, Upper],
            Self::Solve => &[Lower, Upper, Solutions],
            Self::Check => &[Extracted, Reason, Answers],
        }
    }

    /// The fields that were `asked` for; by default the usual ones, and the others that are on.
    pub fn fields(
        self,
        asked: Option<&[Field]>,
        is_on: impl Fn(Field) -> bool,
    ) -> Result<Vec<Field>> {
        let (usual, optional) = (self.usual().iter().copied(), self.optional().iter().copied());
        let Some(asked) = asked else {
            return Ok(usual.chain(optional.filter(|&field| is_on(field))).collect());
        };
        let refusal = |cause: String| Err(Error::input(cause).about_setting("fields"));
        let known: Vec<_> = usual.chain(optional).collect();
        for (at, field) in asked.iter().enumerate() {
            if !known.contains(field) {
                let names: Vec<_> = known.iter().map(|field| field.as_str()).collect();
                return refusal(format!(
                    "this answer has no `{field}`: it has {}",
                    names.join(", ")
                ));
            }
            if asked[..at].contains(field) {
                return refusal(format!("`{field}` is named twice"));
            }
        }
        if asked.is_empty() { refusal("no field is named".into()) } else { Ok(asked.to_vec()) }
    }
}

/// The least that must be found for some fields of `query` or `solve`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Need {
    Distance,
    Solution,
    Routes,
}

impl Need {
    pub fn of(fields: &[Field]) -> Self {
        let need = |field: &Field| match field {
            Field::SolutionCount | Field::BestMoves | Field::Solutions => Self::Routes,
            Field::Solution => Self::Solution,
            _ => Self::Distance,
        };
        fields.iter().map(need).max().unwrap_or(Self::Distance)
    }
}

impl Wanted {
    /// The searches that some fields of `check` take.
    pub fn by(fields: &[Field]) -> Self {
        Self {
            verdict: fields.contains(&Field::Verdict) || fields.contains(&Field::Reason),
            optimal: fields.contains(&Field::Optimal),
            remaining: fields.contains(&Field::Remaining),
        }
    }
}
