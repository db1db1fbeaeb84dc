//! Keeps a copy of unsaved work, for after a crash.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use chrysalis_document::{Bases, Draft, Recovery, Session, Tree};

use super::DELAY;
use super::worker::Worker;

/// The work to write to a place, or none to remove its draft. The place stays locked until that
/// is done, so a draft that is on its way out is never taken for a crash's.
type Request = (Arc<Recovery>, Option<(Tree, Bases)>);

pub struct Keeper {
    folder: Option<PathBuf>,
    worker: Option<Worker<Request>>,
    failures: Sender<String>,
    place: Option<Arc<Recovery>>,
    /// Whether the place has a draft that is this editor's to remove.
    has_draft: bool,
}

impl Keeper {
    pub fn new(folder: Option<PathBuf>, failures: Sender<String>) -> Self {
        let failed = failures.clone();
        let worker = Worker::spawn(DELAY, move |waiting: Vec<Request>| {
            let by_file = waiting.into_iter().map(|request| (request.0.file().to_owned(), request));
            for (file, (_place, work)) in BTreeMap::from_iter(by_file) {
                match work.map(|(tree, bases)| Draft::unsaved(&tree, bases).write(&file)) {
                    Some(Ok(())) => {}
                    Some(Err(why)) => _ = failed.send(failure(&file, &why)),
                    None => _ = std::fs::remove_file(file),
                }
            }
        });
        Self { folder, worker: Some(worker), failures, place: None, has_draft: false }
    }

    /// Turns to another level, and gives the work that a crash has left of it.
    pub fn start(&mut self, session: &Session) -> Option<Draft> {
        self.release();
        let (place, draft) = Recovery::abandoned(self.folder.as_ref()?, session)?;
        self.place = Some(Arc::new(place));
        // A crash right after saving leaves a draft with nothing new in it.
        self.has_draft = draft.level == session.document.write() && draft.materials.is_empty();
        (!self.has_draft).then_some(draft)
    }

    /// The user has decided about the draft that was offered, so it can be replaced or removed.
    pub fn adopt(&mut self, session: &Session) {
        self.has_draft = true;
        self.follow(session);
    }

    pub fn follow(&mut self, session: &Session) {
        if self.place.as_ref().is_some_and(|place| !place.is_for(session)) {
            self.release();
        }
        if !session.document.is_modified() {
            return self.forget();
        }
        if let (None, Some(folder)) = (&self.place, &self.folder) {
            match Recovery::vacant(folder, session) {
                Ok(place) => self.place = Some(Arc::new(place)),
                Err(why) => _ = self.failures.send(failure(folder, &why)),
            }
        }
        self.has_draft = true;
        self.send(Some((Tree::clone(&session.document), session.bases())));
    }

    /// The user has saved the work, or given it up.
    pub fn release(&mut self) {
        self.forget();
        self.place = None;
    }

    /// Waits until the drafts are as they should be.
    pub fn finish(&mut self) {
        self.worker.take().into_iter().for_each(Worker::finish);
    }

    fn forget(&mut self) {
        if std::mem::take(&mut self.has_draft) {
            self.send(None);
        }
    }

    fn send(&self, work: Option<(Tree, Bases)>) {
        if let (Some(worker), Some(place)) = (&self.worker, &self.place) {
            worker.send((place.clone(), work));
        }
    }
}

fn failure(path: &std::path::Path, why: &std::io::Error) -> String {
    format!("{}: cannot keep unsaved work: {why}", path.display())
}
