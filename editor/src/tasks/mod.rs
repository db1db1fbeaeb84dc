//! Work that goes on behind the window: checking, keeping unsaved work, importing and packaging.

pub mod check;
pub mod command;
mod keeper;
mod worker;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use chrysalis_core::Severity;
use chrysalis_document::{Draft, Session, Tree};

use self::check::Checked;
use self::command::Job;
use self::keeper::Keeper;
use self::worker::Worker;
use crate::assets::Catalog;
use crate::editor::Places;
use crate::panels::Console;

/// How long edits are gathered before the work on them starts.
const DELAY: Duration = Duration::from_millis(700);

/// Asks an idle window for a frame, from any thread.
#[derive(Clone, Default)]
pub struct Waker(Option<Arc<dyn Fn() + Send + Sync>>);

impl Waker {
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(wake)))
    }

    pub fn wake(&self) {
        self.0.iter().for_each(|wake| wake());
    }
}

pub struct Tasks {
    /// The last outcome of checking, or why there is none.
    pub report: Option<Result<Checked, String>>,
    pub jobs: Vec<Job>,
    pub keeper: Keeper,
    checker: Option<Worker<(String, Tree)>>,
    reports: Receiver<(String, Result<Checked, String>)>,
    failures: Receiver<String>,
    /// The level's path, its revision, whether it was modified, and the catalog's revision.
    seen: Option<(String, u64, bool, u64)>,
}

impl Tasks {
    pub fn new(places: &Places, waker: &Waker) -> Self {
        let ((report, reports), (failure, failures)) = (mpsc::channel(), mpsc::channel());
        let (root, waker) = (places.root.clone(), waker.clone());
        let checker = places.command.clone().map(|command| {
            Worker::spawn(DELAY, move |mut waiting: Vec<(String, Tree)>| {
                let Some((path, tree)) = waiting.pop() else { return };
                let checked = check::run(&command, &root, &path, &tree);
                _ = report.send((path, checked));
                waker.wake();
            })
        });
        Self {
            report: None,
            jobs: Vec::new(),
            checker,
            reports,
            keeper: Keeper::new(places.recovery_folder(), failure),
            failures,
            seen: None,
        }
    }

    /// Has the level checked, and its unsaved work kept, if anything has changed.
    pub fn follow(&mut self, session: &Session, catalog: &Catalog) {
        let (path, document) = (session.path().unwrap_or("untitled.level"), &session.document);
        let now = (path.to_string(), document.revision(), document.is_modified(), catalog.revision);
        if self.seen.as_ref() == Some(&now) {
            return;
        }
        self.seen = Some(now);
        self.keeper.follow(session);
        self.checker.iter().for_each(|checker| checker.send((path.into(), Tree::clone(document))));
    }

    /// Turns to another level, and gives the work that a crash has left of it.
    pub fn start(&mut self, session: &Session) -> Option<Draft> {
        (self.seen, self.report) = (None, None);
        self.keeper.start(session)
    }

    /// Starts the `chrysalis` command, whose output goes to the console.
    pub fn run(
        &mut self,
        title: &'static str,
        places: &Places,
        arguments: impl IntoIterator<Item = PathBuf>,
        console: &Console,
    ) {
        self.jobs.extend(
            places
                .command
                .as_ref()
                .map(|command| Job::start(title, command, arguments, console.sender())),
        );
    }

    pub fn receive(&mut self, console: &mut Console) {
        for (path, report) in self.reports.try_iter() {
            if self.seen.as_ref().is_some_and(|(own, ..)| *own == path) {
                self.report = Some(report);
            }
        }
        self.failures.try_iter().for_each(|why| console.say(Severity::Error, why));
        self.jobs.retain(Job::is_running);
    }
}
