//! Pictures, read back with an XML parser.

use roxmltree::{Document, Node};

use super::Sandbox;

fn draw(arguments: &str) -> String {
    Sandbox::new().ok(&format!("slidebase draw {arguments}"))
}

fn number(node: Node, name: &str) -> f64 {
    node.attribute(name).unwrap().parse().unwrap()
}

/// How far an animated tile has gone at this share of the film, when it is at rest.
fn offset(tile: Node, time: f64) -> (f64, f64) {
    let Some(motion) = tile.children().find(|node| node.has_tag_name("animateTransform")) else {
        return (0.0, 0.0);
    };
    let [times, values] = ["keyTimes", "values"].map(|name| motion.attribute(name).unwrap());
    let passed = times.split(';').filter(|key| key.parse::<f64>().unwrap() <= time).count();
    let (x, y) = values.split(';').nth(passed - 1).unwrap().split_once(' ').unwrap();
    (x.parse().unwrap(), y.parse().unwrap())
}

/// Each board as it looks at this time, told by where its tiles lie. All must be on the page.
fn boards_at(svg: &str, time: f64) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let page = document.root_element();
    let read = |board: Node| {
        let frame = board.first_element_child().unwrap();
        assert!(number(frame, "x") + number(frame, "width") < number(page, "width"));
        assert!(number(frame, "y") + number(frame, "height") < number(page, "height"));
        let tiles: Vec<_> = board.children().filter(|node| node.has_tag_name("g")).collect();
        let side = number(tiles[0].first_element_child().unwrap(), "width") + 4.0;
        let cols = (number(frame, "width") / side) as usize;
        let mut cells = vec!["."; tiles.len() + 1];
        for tile in tiles {
            let (square, (right, down)) = (tile.first_element_child().unwrap(), offset(tile, time));
            let col = (number(square, "x") + right - number(frame, "x")) / side;
            let row = (number(square, "y") + down - number(frame, "y")) / side;
            cells[row as usize * cols + col as usize] =
                square.next_sibling_element().unwrap().text().unwrap();
        }
        cells.chunks(cols).map(<[_]>::concat).collect::<Vec<_>>().join("/")
    };
    page.children().filter(|node| node.attribute("class") == Some("board")).map(read).collect()
}

fn boards(svg: &str) -> Vec<String> {
    boards_at(svg, 0.0)
}

fn captions(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let texts = document.root_element().children().filter(|node| node.has_tag_name("text"));
    texts.map(|text| text.text().unwrap().into()).collect()
}

#[test]
fn a_board_is_drawn_alone_or_with_its_goal() {
    assert_eq!(boards(&draw("123.46758")), ["123/.46/758"]);
    assert_eq!(boards(&draw("123/504 first")), ["123/5.4", ".12/345"]);
}

#[test]
fn a_solution_has_a_board_for_each_move() {
    let svg = draw("123.46758 last --solution --convention number");
    assert_eq!(boards(&svg), ["123/.46/758", "123/4.6/758", "123/456/7.8", "123/456/78."]);
    assert_eq!(captions(&svg), ["3 moves", "start", "1: 4", "2: 5", "3: 8"]);
    assert_eq!(captions(&draw("12345687. last --solution")), ["unsolvable", "start"]);
}

#[test]
fn an_animation_passes_through_the_same_boards() {
    for question in ["8672543.1 last", "8672543.1 last --metric mtm", "12/30 last"] {
        let steps = boards(&draw(&format!("{question} --solution")));
        let film = draw(&format!("{question} --animate"));
        let mut seen: Vec<_> =
            (0..100).flat_map(|at| boards_at(&film, f64::from(at) / 100.0)).collect();
        seen.dedup();
        assert_eq!(seen, steps);
        assert!(!film.contains("script"));
    }
}

#[test]
fn a_worksheet_and_its_answers_are_numbered_alike() {
    let sheet = draw("-i data/homework.txt --goal last");
    assert_eq!(captions(&sheet), ["goal", "1)", "2)", "3)", "4)"]);
    assert_eq!(boards(&sheet)[1..], boards(&draw("< data/homework.txt")));
    let mut answers = captions(&draw("-i data/homework.txt --goal last --solution"));
    answers.retain(|caption| caption.contains(')'));
    assert_eq!(answers, ["1) 1 move", "2) 2 moves", "3) 3 moves", "4) unsolvable"]);
}

#[test]
fn boards_may_bring_their_own_goals() {
    let both = ["12/3.", "12/.3", ".1/23", "1./23"];
    assert_eq!(boards(&draw(r"--pairs <<< $'12/30\n12/03\n01/23\n10/23'")), both);
    let svg = draw(r"--input-format csv <<< $'start,goal\n12/30,12/03\n01/23,10/23'");
    assert_eq!(boards(&svg), both);
    assert_eq!(captions(&svg), ["1)", "start", "goal", "2)", "start", "goal"]);
}

#[test]
fn a_title_stays_text() {
    let svg = draw(r"12/30 --title $'</text><script>&amp; ]]> \x01'");
    assert_eq!(captions(&svg), ["</text><script>&amp; ]]> \u{FFFD}"]);
}

#[test]
fn the_largest_board_is_drawn_and_shown() {
    let mut cells: Vec<_> = (1..100).chain([0]).map(|tile| tile.to_string()).collect();
    cells.swap(98, 99);
    let rows: Vec<_> = cells.chunks(10).map(|row| row.join(" ")).collect();
    let question = format!("'{}' last", rows.join("/"));
    let drawn = boards(&draw(&format!("{question} --solution")));
    assert!(drawn[0].ends_with("9798.99") && drawn[1].ends_with("979899."), "{drawn:?}");
    let shown = Sandbox::new().ok(&format!("slidebase solve {question} --show"));
    assert!(shown.contains(" 91  92  93  94  95  96  97  98 [99]  .\n"), "{shown}");
}

#[test]
fn a_failure_leaves_no_file() {
    let sandbox = Sandbox::new();
    sandbox.fails(r"slidebase draw --out a.svg <<< $'123.46758\n113.46758'", 1, ":2: ");
    sandbox.fails("slidebase draw 123.46758 --solution --out a.svg", 1, "no goal");
    sandbox.fails("slidebase draw --out a.svg < /dev/null", 1, "no boards");
    assert!(!sandbox.path().join("a.svg").exists());
    sandbox.fails("slidebase draw 123.46758 --out nowhere/a.svg", 1, "nowhere/a.svg: ");
}

#[test]
fn the_picture_in_the_readme_is_current() {
    let arguments = "'2 3 4 0/1 5 7 8/9 6 10 12/13 14 11 15' last --animate";
    let is_current = draw(arguments) == include_str!("../../docs/solution.svg");
    assert!(is_current, "run: slidebase draw {arguments} --out docs/solution.svg");
}

#[test]
fn tiles_are_drawn_as_they_are_written() {
    assert_eq!(boards_at(&draw("'C A/T _' 'C A/_ T'"), 0.0), ["CA/T.", "CA/.T"]);
    assert_eq!(
        boards_at(&draw("'10 200/_ 3' '10 200/3 _' --solution"), 0.0),
        ["10200/.3", "10200/3."]
    );
}

#[test]
fn a_picture_destroys_nothing_and_is_never_left_in_part() {
    let sandbox = Sandbox::new();
    sandbox.ok("slidebase sample --goal last -n 50 --seed 1 > boards; cp boards kept; ln -s boards link.svg; echo old > old.svg");
    for (script, status, message) in [
        ("slidebase draw -i boards --out ./boards", 2, "also the input"),
        ("slidebase draw -i boards --out link.svg", 2, "also the input"),
        ("slidebase draw --out boards < boards", 2, "also the input"),
        ("slidebase draw -i boards --out sheet.pdf", 2, "only SVG"),
        (
            "ulimit -f 1; slidebase draw -i boards --out old.svg",
            1,
            "old.svg: not enough disk space",
        ),
        (
            "ulimit -f 1; slidebase draw -i boards --out new.svg",
            1,
            "new.svg: not enough disk space",
        ),
        ("ulimit -f 1; slidebase draw -i boards > empty.svg", 1, "too large"),
    ] {
        sandbox.fails(script, status, message);
    }
    let left = sandbox.ok("cmp boards kept && cat old.svg empty.svg && ls -A");
    assert_eq!(left, "old\nboards\ndata\nempty.svg\nkept\nlink.svg\nold.svg\n");
    assert!(sandbox.ok("slidebase draw -i boards --out /dev/stdout").ends_with("</svg>\n"));
}

#[test]
fn a_partial_goal_shows_its_open_cells() {
    let svg = draw("'ab/a_' 'a?/a?'");
    let document = Document::parse(&svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    let texts = Vec::from_iter(texts.filter_map(|node| node.text()));
    assert_eq!(texts.join(" "), "start a b a goal a ? a ?");
}
