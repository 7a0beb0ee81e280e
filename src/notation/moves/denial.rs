//! A sentence which says that there is no solution, such as `This puzzle is not solvable.`

use super::words::{alphanumeric_words, is_among};

/// A text with more bytes than this is more than one short sentence.
const MAX_LEN: usize = 200;

/// Words that name the puzzle, or that change nothing in a denial.
const FILLERS: &str = "a actually any arrangement at all be board case clearly configuration \
                       current exist exists for from given goal has have hence here initial input \
                       instance is it legal of one position problem puzzle s sadly sequence slide \
                       sliding so sorry start starting state such target that the there therefore \
                       this thus to unfortunately valid";

/// What is left of a denial without the [`FILLERS`].
const DENIALS: [&str; 24] = [
    "can not reached",
    "can not solved",
    "does not solution",
    "impossible",
    "impossible reach",
    "impossible solve",
    "insoluble",
    "insolvable",
    "no moves",
    "no moves can reach",
    "no moves can solve",
    "no path",
    "no possible solution",
    "no solution",
    "no solution possible",
    "no solutions",
    "no way solve",
    "not possible reach",
    "not possible solve",
    "not reachable",
    "not solvable",
    "solution does not",
    "unreachable",
    "unsolvable",
];

/// Whether all of `text` is one such sentence. It may go on to give its reason, after `because`.
pub(super) fn denies_solution(text: &[u8]) -> bool {
    if text.len() > MAX_LEN {
        return false;
    }
    let text = String::from_utf8_lossy(text).to_ascii_lowercase().replace('"', "'");
    let text = text.replace("cannot", "can not").replace("can't", "can not").replace("n't", " not");
    let sentence = text.trim().trim_end_matches(['.', '!', '*']);
    if sentence.contains(['.', '?']) {
        return false;
    }
    let claim =
        alphanumeric_words(sentence).take_while(|word| !is_among(word, "because due since"));
    let claim: Vec<_> = claim.filter(|word| !is_among(word, FILLERS)).collect();
    // `No moves` alone may mean that none are needed.
    let is_vague = claim == ["no", "moves"] && !sentence.contains("sequence");
    DENIALS.contains(&&*claim.join(" ")) && !is_vague
}
