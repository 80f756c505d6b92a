//! The one place that prints and asks. Results go to stdout; progress and diagnostics to stderr.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures::future::LocalBoxFuture;
use indexmap::IndexSet;
use indicatif::{DecimalBytes, ProgressBar, ProgressDrawTarget, ProgressStyle};
use serde_json::json;

use super::Exit;
use super::flags::{Common, Format};
use crate::plan::Action;
use crate::render::table::{Tone, line};
use crate::render::{self, Heading, Style, harmless, json, markdown, one_line};
use crate::runtime::{Console, Event, RunError, View};
use crate::spec::Problem;
use crate::value::Json;

/// Off a terminal and without `COLUMNS`, tables still have to end somewhere.
const UNSIZED_WIDTH: u16 = 160;

pub struct Terminal {
    pub format: Format,
    yes: bool,
    verbose: bool,
    compact: bool,
    screen: Mutex<Screen>,
}

#[derive(Default)]
struct Screen {
    heading: Heading,
    flags: String,
    /// The JSON that is printed at the end, whatever the exit status.
    document: Option<Json>,
    /// The lists in the documents of the stacks that a command has done with.
    parts: serde_json::Map<String, Json>,
    /// The result is printed already, and is not the usual document.
    answered: bool,
    /// `watch` logs a line for each event, and shows no tables.
    logging: bool,
    /// The violations that are on the screen already.
    violations: Option<String>,
    bar: Option<ProgressBar>,
    running: IndexSet<String>,
    write_error: Option<io::Error>,
}

fn has_colour(stream: &impl IsTerminal) -> bool {
    let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty());
    stream.is_terminal() && variable("NO_COLOR").is_none() && variable("TERM").is_none_or(|term| term != "dumb")
}

fn tenses(action: Action) -> (&'static str, &'static str) {
    match action {
        Action::Create => ("creating", "created"),
        Action::Update => ("updating", "updated"),
        Action::Forget => ("forgetting", "forgotten"),
        _ => ("deleting", "deleted"),
    }
}

pub fn past_tense(action: Action) -> &'static str {
    tenses(action).1
}

impl Terminal {
    pub fn new(common: &Common) -> Self {
        let (verbose, compact) = (common.verbose > 0, common.compact);
        Self { format: common.output, yes: common.yes, verbose, compact, screen: Mutex::default() }
    }

    fn screen(&self) -> MutexGuard<'_, Screen> {
        self.screen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn set_stack(&self, heading: Heading, flags: String) {
        let mut screen = self.screen();
        (screen.heading, screen.flags) = (heading, flags);
    }

    pub fn heading(&self) -> Heading {
        self.screen().heading.clone()
    }

    pub fn start_logging(&self) {
        let mut screen = self.screen();
        (screen.logging, screen.answered) = (true, true);
    }

    pub fn style(&self) -> Style {
        let measured = console::Term::stdout().size_checked().map(|(_, columns)| columns);
        let width = measured.or_else(|| std::env::var("COLUMNS").ok()?.parse().ok()).unwrap_or(UNSIZED_WIDTH);
        let (colour, flags) = (has_colour(&io::stdout()), self.screen().flags.clone());
        Style { width, colour, verbose: self.verbose, compact: self.compact, flags }
    }

    fn aside_style() -> Style {
        Style { colour: has_colour(&io::stderr()), ..Style::default() }
    }

    /// A reader that has gone is no reason to leave an apply half done. Any other failure shows in the exit status.
    pub fn print(&self, text: &str) {
        self.end_progress();
        let mut stdout = io::stdout().lock();
        let failed = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).err();
        if let Some(error) = failed.filter(|error| error.kind() != io::ErrorKind::BrokenPipe) {
            self.screen().write_error = Some(error);
        }
    }

    /// Prints a result that is the same in every format.
    pub fn answer(&self, text: &str) {
        self.screen().answered = true;
        self.print(text);
    }

    fn aside(&self, text: &str) {
        let write = || drop(io::stderr().write_all(text.as_bytes()));
        let bar = self.screen().bar.clone();
        bar.map_or_else(write, |bar| bar.suspend(write));
    }

    pub fn say(&self, text: &str, tone: Tone) {
        self.aside(&line(&Self::aside_style(), text, tone));
    }

    /// Shows a result as text, or keeps its JSON for the end. Whoever is about to be asked sees the text either way.
    pub fn show(&self, text: impl FnOnce(&Style) -> String, document: impl FnOnce(&Heading) -> Json) {
        if self.format != Format::Json {
            self.screen().answered = true;
            return self.print(&text(&self.style()));
        }
        if !self.yes && self.may_confirm() && !io::stdout().is_terminal() {
            self.aside(&text(&Style { colour: false, ..self.style() }));
        }
        let fields = document(&self.heading());
        let mut screen = self.screen();
        let heading = screen.heading.clone();
        let whole = screen.document.get_or_insert_with(|| json::document(&heading, Vec::new()));
        if let (Some(whole), Json::Object(fields)) = (whole.as_object_mut(), fields) {
            whole.extend(fields);
        }
    }

    /// Sets the lists of one stack's JSON aside, so that the next stack's add to them.
    pub fn end_part(&self) {
        let mut screen = self.screen();
        let Some(Json::Object(fields)) = screen.document.take() else { return };
        for (key, field) in fields.into_iter().filter(|(key, _)| key != "stacks") {
            if let Json::Array(items) = field
                && let Json::Array(all) = screen.parts.entry(key).or_insert_with(|| json!([]))
            {
                all.extend(items);
            }
        }
    }

    /// One line of `watch`'s log.
    pub fn log(&self, kind: &str, name: Option<&str>, text: &str) {
        let time = humantime::format_rfc3339_seconds(std::time::SystemTime::now()).to_string();
        let text = text.trim_end();
        self.print(&match self.format {
            Format::Json => json::text(&json!({"format_version": json::FORMAT_VERSION, "time": time, "event": kind, "name": name, "message": text}), false),
            _ => format!("{time} {kind:<8} {}\n", harmless(&format!("{}{text}", name.map(|name| format!("{name}: ")).unwrap_or_default())).replace('\n', " ")),
        });
    }

    fn progress(&self, template: &str, total: usize) -> Option<ProgressBar> {
        let mut screen = self.screen();
        if screen.bar.is_none() && has_colour(&io::stderr()) && total > 0 {
            let bar = ProgressBar::with_draw_target(Some(total as u64), ProgressDrawTarget::stderr());
            bar.set_style(ProgressStyle::with_template(template).ok()?);
            bar.enable_steady_tick(Duration::from_millis(120));
            screen.bar = Some(bar);
        }
        screen.bar.clone()
    }

    fn end_progress(&self) {
        self.screen().bar.take().inspect(|bar| bar.finish_and_clear());
    }

    /// Notes that a resource's work began or ended. False if there is no bar to show that on.
    fn track(&self, name: &str, began: bool) -> bool {
        let mut screen = self.screen();
        let Some(bar) = screen.bar.clone() else { return false };
        if began {
            screen.running.insert(harmless(name).into_owned());
        } else {
            screen.running.shift_remove(harmless(name).as_ref());
            bar.inc(1);
        }
        bar.set_message(render::listed(screen.running.iter().take(12)));
        true
    }

    fn show_plan(&self, view: &View<'_>, whole: bool) {
        if !whole && self.format != Format::Table {
            return;
        }
        let text = |style: &Style| {
            let heading = self.heading();
            if self.format == Format::Markdown {
                return markdown::of_plan(style, &heading, view);
            }
            let violations = render::plan::violation_table(style, view);
            let earlier = self.screen().violations.replace(violations.clone());
            let head = render::plan::heading(style, &heading, view);
            match (whole, earlier) {
                (false, _) if violations.is_empty() => String::new(),
                (false, _) => format!("{head}{violations}\n"),
                (true, Some(earlier)) if earlier == violations => head + &render::plan::body(style, view),
                (true, _) => head + &violations + &render::plan::body(style, view),
            }
        };
        self.show(text, |heading| json::of_plan(heading, view));
    }

    fn log_event(&self, event: Event<'_>) {
        match event {
            Event::Finished { name, action, identifier, .. } => {
                self.log(
                    "applied",
                    Some(name),
                    &format!("{} {}", past_tense(action), identifier.map_or("", |identifier| identifier.as_str())),
                );
            }
            Event::Uploaded { source, object, .. } => {
                self.log("notice", Some(source.subject()), &format!("uploaded {object}"));
            }
            Event::Skipped { name, reason, .. } => self.log("skipped", Some(name), reason),
            Event::Notice { name, text } => self.log("notice", Some(name), text),
            _ => {}
        }
    }

    pub fn print_document(&self, problems: &[Problem]) {
        let heading = self.heading();
        let mut document = self.screen().document.take().unwrap_or_else(|| json::document(&heading, Vec::new()));
        std::mem::take(&mut self.screen().parts).into_iter().for_each(|(key, items)| document[key] = items);
        document["errors"] = problems.iter().filter(|problem| !problem.warning).map(json::problem).collect();
        if problems.iter().any(|problem| problem.is_block) {
            document["blocked"] = true.into();
        }
        self.print(&json::text(&document, true));
    }

    pub fn finish(&self, result: Result<Exit, RunError>) -> Exit {
        self.end_progress();
        let (exit, problems) = match result {
            Ok(exit) => (exit, Vec::new()),
            Err(RunError(problems)) if problems.iter().any(|problem| problem.is_block) => (Exit::Blocked, problems),
            Err(RunError(problems)) => (Exit::Error, problems),
        };
        self.aside(&render::problem::problems(&Self::aside_style(), &problems));
        let answered = self.screen().answered;
        match self.format {
            Format::Json if !answered => self.print_document(&problems),
            Format::Markdown if !answered && !problems.is_empty() => self.print(&markdown::of_failure(&problems)),
            _ => {}
        }
        let write_error = self.screen().write_error.take();
        write_error.map_or(exit, |error| {
            self.say(&format!("error: the result could not be written: {error}"), Tone::Alarm);
            Exit::Error
        })
    }
}

impl Console for Terminal {
    fn event(&self, event: Event<'_>) {
        if self.screen().logging {
            return self.log_event(event);
        }
        match event {
            Event::Warnings(warnings) => self.aside(&render::problem::problems(&Self::aside_style(), warnings)),
            Event::Reading { done, total } if done == total => self.end_progress(),
            Event::Reading { done, total } => {
                if let Some(bar) = self.progress("{spinner} reading {pos}/{len}", total) {
                    bar.set_length(total as u64);
                    bar.set_position(done as u64);
                }
            }
            Event::Searching { region, events, reached } => {
                let text = format!(
                    "CloudTrail in {region}: {events} events read, back to {}",
                    crate::runtime::timestamp(reached)
                );
                match self.progress("{spinner} {wide_msg}", 1) {
                    Some(bar) => bar.set_message(text),
                    // A log gets a line every ten pages or so.
                    None if events >= 500 && events % 500 < 50 => self.say(&text, Tone::Faint),
                    None => {}
                }
            }
            Event::Gate(view) => self.show_plan(&view, false),
            Event::Planned(view) => self.show_plan(&view, true),
            Event::Uploading { source, size } => {
                let (name, path) = (source.subject(), source.path.display());
                self.say(&format!("{name}: uploading {path} ({})", DecimalBytes(size)), Tone::Faint);
            }
            Event::UploadProgress { done, total } => {
                let bar = self.progress("{spinner} uploading {bar:30} {percent}% · {elapsed}", total as usize);
                bar.inspect(|bar| bar.set_position(done));
            }
            Event::Uploaded { source, object, size, took } => {
                let (name, size, seconds) = (source.subject(), DecimalBytes(size), took.as_secs_f64());
                self.say(&format!("{name}: uploaded {object} ({size}, {seconds:.1} s)"), Tone::Added);
            }
            Event::UploadsEnded => self.end_progress(),
            Event::Applying { operations } => {
                drop(self.progress("{spinner} {pos}/{len} · {elapsed} · {wide_msg}", operations))
            }
            Event::Started { name, action } => {
                if !self.track(name, true) {
                    self.say(&format!("{name}: {}", tenses(action).0), Tone::Faint);
                }
            }
            Event::Finished { name, action, identifier, took } => {
                self.track(name, false);
                let identifier =
                    identifier.map(|identifier| format!(" {}", one_line(identifier.as_str()))).unwrap_or_default();
                self.say(
                    &format!("{name}: {}{identifier} ({:.1} s)", past_tense(action), took.as_secs_f64()),
                    render::plan::mark(action).1,
                );
            }
            Event::Failed { name, action, unfinished } => {
                self.track(name, false);
                self.say(
                    &format!("{name}: {action} {}", if unfinished { "UNFINISHED" } else { "FAILED" }),
                    Tone::Alarm,
                );
            }
            Event::Skipped { name, action, reason } => {
                self.track(name, false);
                self.say(&format!("{name}: {action} skipped, since {}", one_line(reason)), Tone::Changed);
            }
            Event::Notice { name, text } => self.say(&one_line(&format!("{name}: {text}")), Tone::Changed),
            Event::Unverified { name, differences } => {
                differences.iter().for_each(|explained| {
                    self.say(&format!("unverified: {}", render::plan::explanation(name, explained)), Tone::Faint)
                });
            }
        }
    }

    fn may_confirm(&self) -> bool {
        self.yes || (io::stdin().is_terminal() && io::stderr().is_terminal())
    }

    fn confirm(&self, question: String) -> LocalBoxFuture<'_, bool> {
        Box::pin(async move {
            if self.yes {
                return true;
            }
            self.end_progress();
            self.aside(&format!("\n{} [y/N] ", harmless(&question)));
            let answer = tokio::task::spawn_blocking(|| io::stdin().lines().next()?.ok()).await.ok().flatten();
            answer.is_some_and(|answer| matches!(answer.trim().to_ascii_lowercase().as_str(), "y" | "yes"))
        })
    }
}
