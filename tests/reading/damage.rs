//! Damage to one place of a valid file, in any layout, never yields a question that nobody asked.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use slidebase::batch::{Batch, Input};

use super::reference::Random;
use super::{Slow, With, query, run, run_input, seeded, towards};

const QUESTIONS: usize = 5;

/// How a file sets out its boards.
#[derive(Clone, Copy, Debug)]
struct Layout {
    shape: (usize, usize),
    /// Before the cells, between them, between rows, and after them.
    marks: [&'static str; 4],
    blank: &'static str,
    label: Label,
    /// What stands between a start and its goal, unless one goal serves all.
    between: Option<&'static str>,
    after: &'static str,
    has_count: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Label {
    None,
    Size,
    SizeOnce,
    Number,
    Captions,
}

const CELL_PER_LINE: [&str; 4] = ["", "\n", "\n", ""];
const MARKS: [[&str; 4]; 9] = [
    ["", "", "", ""],
    ["", " ", " ", ""],
    ["", " ", "/", ""],
    ["", "", "\n", ""],
    ["", " ", "\n", ""],
    ["", "\t", "\n\n", ""],
    ["[[", ",", "],[", "]]"],
    ["[[\n", ",\n", "\n],[\n", "\n]]"],
    CELL_PER_LINE,
];

fn layouts() -> impl Strategy<Value = Layout> {
    use Label::{Captions, Number, Size, SizeOnce};
    let shape = select(&[(3, 3), (3, 3), (2, 2), (2, 3), (3, 2), (3, 4), (4, 4), (5, 5)][..]);
    let label = select(&[Label::None, Label::None, Size, SizeOnce, Number, Captions][..]);
    let between = select(&[None, Some("\n"), Some("\n\n"), Some(" ")][..]);
    let spacing = (between, select(&["\n", "\n\n"][..]), any::<bool>());
    (shape, select(&MARKS[..]), select(&["0", "0", "x", "b"][..]), label, spacing)
        .prop_map(|(shape, marks, blank, label, (between, after, has_count))| Layout {
            shape,
            marks,
            blank,
            label,
            between,
            after,
            has_count,
        })
        .prop_filter("it must say what it means", Layout::is_valid)
}

impl Layout {
    fn is_valid(&self) -> bool {
        let (rows, cols) = self.shape;
        let is_sized = matches!(self.label, Label::Size | Label::SizeOnce);
        let is_one_line = !self.marks[2].contains('\n');
        let shows_rows = !matches!(self.marks[2], "" | " ");
        (!self.marks[1].is_empty() || rows * cols <= 10)
            && (shows_rows || rows == cols && (is_sized || rows > 2))
            && (self.marks != CELL_PER_LINE || rows == cols)
            // Its first start would stand alone, above a group of two boards.
            && !(is_one_line && self.between == Some("\n\n") && self.after == "\n")
            // Two rows with a gap only between them look like halves of two boards.
            && !(rows == 2 && self.marks[2] == "\n\n" && (self.after == "\n" || self.between == Some("\n")))
            && (is_sized || self.marks != CELL_PER_LINE)
            && !(is_sized && self.marks[0].contains('\n'))
            && (is_one_line || self.label != Label::Number && self.between != Some(" "))
            && (self.between != Some(" ") || self.label != Label::Size)
    }

    fn board(&self, cells: &[u8]) -> String {
        let [open, between_cells, between_rows, close] = self.marks;
        let cell = |&tile: &u8| if tile == 0 { self.blank.into() } else { tile.to_string() };
        let row = |row: &[u8]| Vec::from_iter(row.iter().map(cell)).join(between_cells);
        let rows = Vec::from_iter(cells.chunks(self.shape.1).map(row));
        format!("{open}{}{close}", rows.join(between_rows))
    }

    fn question(&self, number: usize, boards: &[Vec<u8>; 2]) -> String {
        let size = format!("{} {}\n", self.shape.0, self.shape.1);
        let labels = match self.label {
            Label::Size => [size.clone(), size],
            Label::SizeOnce if number == 0 => [size, String::new()],
            Label::Number if self.between == Some(" ") => [format!("{number}. "), String::new()],
            Label::Number => [format!("{number} "), format!("{number} ")],
            Label::Captions if self.between == Some(" ") => ["Start: ".into(), "Goal: ".into()],
            Label::Captions => ["Start:\n".into(), "Goal:\n".into()],
            Label::None | Label::SizeOnce => Default::default(),
        };
        let [start, goal] = [0, 1].map(|at| labels[at].clone() + &self.board(&boards[at]));
        let count =
            if self.has_count && number == 0 { format!("{QUESTIONS}\n") } else { String::new() };
        let goal = self.between.map_or(String::new(), |between| between.to_owned() + &goal);
        count + &start + &goal + self.after
    }

    fn batch(&self) -> Batch<'static> {
        let batch = if self.between.is_some() { query() } else { towards("last") };
        batch.keep_going(|_| {}).with("format", "tsv")
    }

    /// The start and goal of each question that is read from `text`; `None` for an error.
    fn read(&self, text: &str) -> Vec<Option<String>> {
        let output = run(self.batch(), text);
        let rows = output.lines().skip(1).filter(|row| !row.starts_with('!'));
        let question = |row: &str| match row.split('\t').collect::<Vec<_>>()[..] {
            [start, goal, _, ""] => Some(format!("{start} {goal}")),
            _ => None,
        };
        rows.map(question).collect()
    }
}

/// A board a few moves from the goal `last`. Such boards share rows, which is the hardest case.
fn walk((rows, cols): (usize, usize), moves: usize, random: &mut Random) -> Vec<u8> {
    let mut cells = Vec::from_iter((1..(rows * cols) as u8).chain([0]));
    let mut blank = rows * cols - 1;
    for _ in 0..moves {
        let is_beside = |&cell: &usize| {
            (cell / cols).abs_diff(blank / cols) + (cell % cols).abs_diff(blank % cols) == 1
        };
        let beside = Vec::from_iter((0..rows * cols).filter(is_beside));
        let next = beside[random.below(beside.len())];
        cells.swap(blank, next);
        blank = next;
    }
    cells
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn every_answer_is_to_the_question_in_its_place(
        layout in layouts(),
        seed: u64,
        damaged in 0..3usize,
        at: Index,
        (cut, typed) in (0..2usize, "[0-9a .,\n]?"),
    ) {
        let (mut random, (rows, cols)) = (Random(seed), layout.shape);
        let most = if rows * cols <= 9 && seed.is_multiple_of(2) { 300 } else { 8 };
        let goal_moves = if layout.between.is_some() { most } else { 0 };
        let mut boards = [(); QUESTIONS].map(|()| [most, goal_moves].map(|moves| walk(layout.shape, moves, &mut random)));
        // An unsolvable question takes no search.
        for tile in boards.iter_mut().flat_map(|[start, _]| start).filter(|tile| matches!(tile, 1 | 2)) {
            *tile = if rows * cols > 9 { 3 - *tile } else { *tile };
        }
        let plain = Layout { marks: ["", " ", "/", ""], blank: "0", ..layout };
        let asked = boards.each_ref().map(|[start, goal]| Some(format!("{} {}", plain.board(start), plain.board(goal))));
        let mut texts = Vec::from_iter((0..).zip(&boards).map(|(number, boards)| layout.question(number, boards)));
        prop_assert_eq!(&layout.read(&texts.concat()), &asked, "{:?}", texts.concat());
        let conversation = run_input(layout.batch(), Input::reader("in", Slow::lines(&texts.concat())));
        prop_assert_eq!(conversation, run(layout.batch(), texts.concat()));

        let clean = texts[damaged].clone();
        let at = at.index(clean.len());
        texts[damaged].replace_range(at..at + cut, &typed);
        let (text, found) = (texts.concat(), layout.read(&texts.concat()));
        let is_in_place = found.iter().enumerate().all(|(at, found)| found.is_none() || Some(found) == asked.get(at));

        // Where each line is a question, so is any other line that damage makes: it gets an error.
        let has_line_each = !layout.marks[2].contains('\n') && matches!(layout.between, None | Some(" "));
        let lines = |text: &str| text.lines().filter(|line| !line.is_empty()).count();
        let is_label = clean[at..].trim_end().contains('\n');
        let may_shift = has_line_each && (is_label || lines(&clean) != lines(&texts[damaged]) || clean[at..] == *"\n");
        let mut rest = asked.iter();
        let is_in_order = found.iter().filter(|found| found.is_some()).all(|found| rest.any(|own| own == found));
        prop_assert!(is_in_place || may_shift && is_in_order, "{found:#?} from {text:?}");

        // Pauses may change the wording of an error. They never change an answer.
        let at_once = run_input(layout.batch(), Input::document("in", text.as_bytes()));
        let slowly = run_input(layout.batch(), Input::document("in", Slow::lines(&text)));
        prop_assert_eq!(&slowly, &at_once, "{:?}", text);
        let conversation = run_input(layout.batch(), Input::reader("in", Slow::lines(&text)));
        let answers = |output: &str| Vec::from_iter(output.lines().filter(|row| row.ends_with('\t')).map(String::from));
        // A count that is far too large is refused at once in a file, and at the end in a conversation.
        let is_late = at_once.contains(" too short for ");
        // The first line's number 0 can stand in for a lost blank. Only later lines show that.
        let looks_whole = layout.label == Label::Number && damaged == 0;
        prop_assert!(is_late || looks_whole || answers(&conversation) == answers(&at_once), "{conversation} from {text:?}");
    }
}
