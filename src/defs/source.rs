//! The text of users' files, and complaints that point into it.

use std::{fmt, fs::File, io::Read, ops::Range, path::Path};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// A stretch of text. All files share one range of offsets, so a span also names its file.
pub type Span = Range<usize>;

/// Past this many problems, more would only bury the first.
pub const MOST_PROBLEMS: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    pub path: String,
    pub text: String,
}

impl Source {
    pub fn read(path: &Path, most_mebibytes: u64) -> Result<Self, Problems> {
        let complain = |cause: &dyn fmt::Display| Problems::plain(format!("{}: {cause}", path.display()));
        let bytes = read_at_most(path, most_mebibytes).map_err(|error| complain(&error))?;
        let (text, _, garbled) = encoding_rs::UTF_8.decode(&bytes);
        if garbled {
            let line = text.split('\u{fffd}').next().map_or(1, |before| before.split('\n').count());
            return Err(complain(&format_args!("line {line} is not UTF-8; save the file as UTF-8")));
        }
        Ok(Self { path: path.display().to_string(), text: text.into_owned() })
    }
}

pub fn read_at_most(path: &Path, mebibytes: u64) -> std::io::Result<Vec<u8>> {
    let limit = mebibytes << 20;
    let too_large = || std::io::Error::other(format!("larger than the limit of {mebibytes} MiB"));
    let file = File::open(path)?;
    if file.metadata()?.len() > limit {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// Gathers complaints about a set of files, so that one run reports them all.
pub struct Review<'a> {
    sources: &'a [Source],
    complaints: Vec<(Span, String)>,
    warnings: Vec<(Span, String)>,
    muted: Vec<Span>,
}

impl<'a> Review<'a> {
    pub fn of(sources: &'a [Source]) -> Self {
        Self { sources, complaints: Vec::new(), warnings: Vec::new(), muted: Vec::new() }
    }

    /// Each file with the offset at which its spans start.
    pub fn files(&self) -> impl Iterator<Item = (usize, &'a Source)> + use<'a> {
        self.sources.iter().scan(0, |next, source| {
            let start = *next;
            *next += source.text.len() + 1;
            Some((start, source))
        })
    }

    pub fn complain(&mut self, span: Span, message: impl Into<String>) {
        let complaint = (span, message.into());
        // A mistake in a parent is met again in everything that extends it.
        let is_muted = self.muted.iter().any(|line| line.contains(&complaint.0.start));
        if !self.is_full() && !is_muted && !self.complaints.contains(&complaint) {
            self.complaints.push(complaint);
        }
    }

    /// Unless something has been said of this place already.
    pub fn complain_once(&mut self, span: Span, message: String) {
        if self.complaints.iter().all(|complaint| complaint.0 != span) {
            self.complain(span, message);
        }
    }

    /// For what loads, and may not do what was meant.
    pub fn warn(&mut self, span: Span, message: String) {
        let warning = (span, message);
        if self.warnings.len() < MOST_PROBLEMS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub fn warnings(&mut self) -> Problems {
        self.warnings.sort_by_key(|(span, _)| span.start);
        Problems(self.warnings.iter().map(|(span, said)| self.point_at(span, Level::WARNING, said)).collect())
    }

    /// A failure of a test, as it is shown.
    pub fn show(&self, span: &Span, message: &str) -> Problem {
        self.point_at(span, Level::ERROR, message)
    }

    /// "mine/helot.toml:3".
    pub fn place(&self, span: &Span) -> String {
        let Some((start, source)) = self.file_at(span) else { return String::new() };
        let before = &source.text[..source.text.floor_char_boundary(span.start - start)];
        format!("{}:{}", source.path, before.split('\n').count())
    }

    fn file_at(&self, span: &Span) -> Option<(usize, &'a Source)> {
        self.files().take_while(|file| file.0 <= span.start).last()
    }

    /// One slip of syntax makes the rest of its line wrong in many ways, none of them news.
    pub fn mute(&mut self, line: Span) {
        self.muted.push(line);
    }

    pub fn is_full(&self) -> bool {
        self.complaints.len() >= MOST_PROBLEMS
    }

    /// There is so much to tell already that nothing more is worth the search.
    pub fn is_swamped(&self) -> bool {
        self.is_full() || self.warnings.len() >= MOST_PROBLEMS
    }

    pub fn is_clean(&self) -> bool {
        self.complaints.is_empty()
    }

    /// The finished `value`, unless anything was wrong.
    pub fn verdict<T>(mut self, value: Option<T>) -> Result<T, Problems> {
        if let Some(value) = value.filter(|_| self.is_clean()) {
            return Ok(value);
        }
        self.complaints.sort_by_key(|(span, _)| span.start);
        Err(Problems(self.complaints.iter().map(|(span, said)| self.point_at(span, Level::ERROR, said)).collect()))
    }

    fn point_at(&self, span: &Span, level: Level, message: &str) -> Problem {
        let Some((start, source)) = self.file_at(span) else {
            return Problem::plain(message);
        };
        let text = &source.text;
        let from = text.floor_char_boundary(span.start - start);
        let line_start = text[..from].rfind('\n').map_or(0, |at| at + 1);
        let line_text = text[line_start..].lines().next().unwrap_or_default();
        let inside = |offset: usize| line_text.floor_char_boundary(offset - line_start);
        let line = text[..from].split('\n').count();
        let snippet = Snippet::source(line_text)
            .line_start(line)
            .path(&source.path)
            .annotation(AnnotationKind::Primary.span(inside(from)..inside(span.end.max(span.start) - start)));
        let report: Group = level.primary_title(message).element(snippet);
        let name = Path::new(&source.path).file_name().unwrap_or_default().display();
        Problem {
            brief: printable(&format!("{name}:{line}: {message}")).replace('\n', " "),
            full: printable(&Renderer::plain().render(&[report])),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// One line.
    pub brief: String,
    pub full: String,
}

impl Problem {
    fn plain(message: &str) -> Self {
        let brief = printable(message);
        Self { full: format!("error: {brief}"), brief }
    }

    pub fn warning(message: &str) -> Self {
        let brief = printable(message);
        Self { full: format!("warning: {brief}"), brief }
    }

    /// The same words, for a mistake that stops nothing.
    pub fn into_warning(self) -> Self {
        Self { full: self.full.replacen("error", "warning", 1), ..self }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Problems(pub Vec<Problem>);

impl Problems {
    pub fn plain(message: impl fmt::Display) -> Self {
        Self(vec![Problem::plain(&message.to_string())])
    }

    /// One line, for the game's screen.
    pub fn brief(&self) -> String {
        let more = if self.0.len() > 1 {
            format!(" ({} more: run `haulstead check`)", self.0.len() - 1)
        } else {
            String::new()
        };
        self.0.first().map(|first| first.brief.clone()).unwrap_or_default() + &more
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let all: Vec<&str> = self.0.iter().map(|problem| problem.full.as_str()).collect();
        f.write_str(&all.join("\n\n"))?;
        match all.len() {
            0 | 1 => Ok(()),
            MOST_PROBLEMS.. => write!(f, "\n\nStopped after {} problems.", all.len()),
            count => write!(f, "\n\n{count} problems."),
        }
    }
}

/// Text that cannot steer a terminal.
pub fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && letter != '\n', "?")
}

/// Takes the paths of the fields that disagree, and the complaint. The one written last is blamed.
pub type Complain<'a> = dyn FnMut(&[&[&str]], String) + 'a;
