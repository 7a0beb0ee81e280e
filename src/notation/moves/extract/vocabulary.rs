//! The English that extraction knows, by what each word does.

use std::collections::HashMap;
use std::sync::LazyLock;

/// What a word can do. One word may have several roles.
#[derive(Clone, Copy)]
pub(super) enum Role {
    /// Names a whole answer.
    Whole,
    /// Names moves, which may be a whole answer.
    Moves,
    /// Names a number of moves.
    Count,
    /// Adds nothing to a label.
    Filler,
    /// Links a label to its answer.
    Link,
    /// Makes moves a list of choices.
    Choice,
    /// Sets moves aside: they are not the final answer.
    Aside,
    /// Makes a sentence less than a claim.
    Hedge,
    /// Makes a sentence about more than this puzzle.
    General,
    /// Denies.
    Not,
    /// Narrows a denial: no solution *in* three moves.
    Limit,
    /// Begins second thoughts.
    Pause,
    /// Stands before or between moves.
    Lead,
    /// Says to move.
    Verb,
    /// Names the blank.
    Blank,
    /// Names a tile or a cell.
    Thing,
    /// Begins a remark after moves.
    Remark,
    /// Repeats a move.
    Repeat,
    /// Names the board that play begins with.
    Start,
    /// Names the board that it ends with.
    Goal,
}

const WORDS: [(Role, &str); 20] = [
    (Role::Whole, "answer solution path sequence route plan summary"),
    (Role::Moves, "moves actions steps directions result output"),
    (Role::Count, "distance minimum minimal fewest number total length cost"),
    (
        Role::Filler,
        "the a my our of to final optimal shortest best correct corrected revised goal \
                    so thus therefore hence needed required move solve puzzle here",
    ),
    (Role::Link, "is are be"),
    (Role::Choice, "possible legal valid available allowed options choices"),
    (
        Role::Aside,
        "option candidate candidates try tried trying attempt attempted example first next \
                   previous earlier remaining partial far wrong incorrect not no consider \
                   considered format alternative alternatively another other",
    ),
    (
        Role::Hedge,
        "if whether unless might may maybe perhaps could suppose either or probably seems \
                   otherwise",
    ),
    (Role::General, "when would some half many puzzles boards configurations states check"),
    (Role::Not, "not isn't never cannot can't couldn't doesn't didn't don't won't unable"),
    (
        Role::Limit,
        "in with within by of under using without that shorter fewer less better faster \
                   yet so",
    ),
    (Role::Pause, "wait actually hmm correction instead"),
    (
        Role::Lead,
        "then and first second third next finally lastly now so just simply we i you actually wait",
    ),
    (Role::Verb, "move slide push shift go swap"),
    (Role::Blank, "blank empty space hole gap zero"),
    (Role::Thing, "tile space cell square number"),
    (
        Role::Remark,
        "which in into to from for with solves reaches gives giving swapping total \
                    instead done solved goal",
    ),
    (Role::Repeat, "twice thrice times again x2 x3"),
    (Role::Start, "start initial starting"),
    (Role::Goal, "goal target final end desired solved done to"),
];

/// The roles of a word.
#[derive(Clone, Copy, Default)]
pub(super) struct Roles(u32);

impl Roles {
    /// `word` is in lower case.
    pub fn of(word: &str) -> Self {
        static ROLES: LazyLock<HashMap<&str, Roles>> = LazyLock::new(|| {
            let mut roles = HashMap::<_, Roles>::new();
            for (role, words) in WORDS {
                for word in words.split(' ') {
                    roles.entry(word).or_default().0 |= 1 << role as u32;
                }
            }
            roles
        });
        ROLES.get(word).copied().unwrap_or_default()
    }

    pub fn has(self, role: Role) -> bool {
        self.0 >> role as u32 & 1 == 1
    }
}
