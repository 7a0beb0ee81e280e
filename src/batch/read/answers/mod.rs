//! The answers to check, from a file of their own. Any thread can ask for those of any questions.

mod layout;
mod page;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(in crate::batch) use layout::Questions;

use super::Record;
use crate::batch::Input;
use crate::batch::input::Kind;
use crate::batch::write::value::Value;
use crate::error::{Error, ErrorKind, Result, counted};
use page::{Page, Pages};

pub(in crate::batch) struct AnswerFile {
    name: String,
    window: Mutex<Window>,
}

/// The answers that are read, and whose questions are not yet done.
struct Window {
    pages: VecDeque<Arc<Page>>,
    /// `Ok(None)` once the file has ended.
    unread: Result<Option<Pages>>,
    /// The number of answers read so far.
    count: u64,
}

impl AnswerFile {
    /// Opens a file, and settles how its answers are separated. Only where that is in doubt does it
    /// ask for the `questions`. Prose may take several lines for one answer.
    ///
    /// A file that is no text opens as one without answers, and [`AnswerFile::finish`] tells why.
    pub fn open(
        Input { name, kind, .. }: Input<'static>,
        is_prose: bool,
        questions: impl FnOnce() -> Result<Questions>,
    ) -> Result<Self> {
        let Kind::Bytes(bytes) = kind else {
            return Err(Error::input("answers must come from a file or a stream"));
        };
        let head = bytes.open(&name).and_then(|source| layout::head(Pages::new(source), is_prose));
        let window = match head {
            Ok((page, unread)) => {
                let (page, unread) = layout::settle(page, unread, is_prose, questions)?;
                Window { count: page.end(), pages: [Arc::new(page)].into(), unread: Ok(unread) }
            }
            Err(error) if error.kind() != ErrorKind::Input => return Err(error.within(name)),
            Err(error) => Window { pages: VecDeque::new(), unread: Err(error), count: 0 },
        };
        Ok(Self { name, window: Mutex::new(window) })
    }

    fn window(&self) -> MutexGuard<'_, Window> {
        self.window.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives each record its answer, from that of number `first` on. Says how many got one.
    pub fn fill(&self, first: u64, records: &mut [Record]) -> usize {
        let wanted = first..first + records.len() as u64;
        let pages: Vec<_> = {
            let mut window = self.window();
            while window.count < wanted.end && window.read_on() {}
            let overlaps = |page: &&Arc<Page>| page.first < wanted.end && wanted.start < page.end();
            window.pages.iter().filter(overlaps).cloned().collect()
        };
        let answers = pages.iter().flat_map(|page| page.answers_from(first));
        let give = |(record, answer): (&mut Record, &[u8])| {
            record.moves = Some(Value::Text(answer.to_vec().into()));
        };
        records.iter_mut().zip(answers).map(give).count()
    }

    /// Lets go of the answers to the first so many questions.
    pub fn forget(&self, questions: u64) {
        let pages = &mut self.window().pages;
        while pages.pop_front_if(|page| page.end() <= questions).is_some() {}
    }

    /// Why a question got no answer.
    pub fn shortage(&self) -> Error {
        let window = self.window();
        let count = counted(window.count, "answer");
        let too_few = Error::input(format!("there are more questions than its {count}"));
        window.unread.as_ref().err().cloned().unwrap_or(too_few).within(&self.name)
    }

    /// Refuses answers beyond so many questions. Empty lines at the end do no harm.
    pub fn finish(self, questions: u64) -> Result<()> {
        let mut window = self.window();
        while let Some(page) = window.next_page() {
            if let Some(line) = page.line_of_text_from(questions) {
                let questions = counted(questions, "question");
                let error = Error::input(format!("there are more answers than the {questions}"));
                return Err(error.within(&self.name).at_line(line));
            }
        }
        window.unread.as_ref().map(drop).map_err(|error| error.clone().within(&self.name))
    }
}

impl Window {
    /// Reads one more page, and says whether there was one.
    fn read_on(&mut self) -> bool {
        let Ok(Some(unread)) = &mut self.unread else { return false };
        match unread.next(self.count) {
            Ok(Some(page)) => {
                self.count = page.end();
                self.pages.push_back(Arc::new(page));
                return true;
            }
            Ok(None) => self.unread = Ok(None),
            Err(error) => self.unread = Err(error),
        }
        false
    }

    fn next_page(&mut self) -> Option<Arc<Page>> {
        if self.pages.is_empty() {
            self.read_on();
        }
        self.pages.pop_front()
    }
}
