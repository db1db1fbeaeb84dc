use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};

use tempfile::TempDir;

use super::*;
use crate::Cover;

/// A package of "Fox", and a stick that has an older "Fox" with a save, and another game.
struct Desk(TempDir);

fn eboot(title: &str, program: &str) -> Vec<u8> {
    Cover::new(title).unwrap().around(program.as_bytes())
}

/// Every file below a folder, and every folder, with no bytes.
fn contents(root: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let mut found = BTreeMap::new();
    for entry in root.read_dir().unwrap().map(Result::unwrap) {
        let (path, name) = (entry.path(), PathBuf::from(entry.file_name()));
        if path.is_dir() {
            found.extend(contents(&path).into_iter().map(|(own, bytes)| (name.join(own), bytes)));
        }
        found.insert(name, fs::read(path).ok());
    }
    found
}

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.write("package/EBOOT.PBP", eboot("Fox", "new"));
        desk.write("package/game.pack", "new pack");
        desk.write("stick/psp/game/FOX/eboot.pbp", eboot("Fox", "old"));
        desk.write("stick/psp/game/FOX/GAME.PACK", "old pack");
        desk.write("stick/psp/game/FOX/DATA/slots/1.sav", "save");
        desk.write("stick/psp/game/Other/EBOOT.PBP", eboot("Another game", "other"));
        desk.write("stick/psp/SAVEDATA/FOX/DATA.BIN", "system save");
        desk
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    fn flash(&self) -> Flash {
        Flash { package: self.path("package"), stick: self.path("stick"), name: None, force: false }
    }

    /// The code of the error, having checked that nothing has changed.
    #[track_caller]
    fn refused(&self, flash: Flash, disk: &mut dyn Disk) -> &'static str {
        let before = contents(self.0.path());
        let error = flash.run_on(disk, &mut |_, _| {}).unwrap_err();
        assert_eq!(contents(self.0.path()), before, "{error}");
        error.diagnostic.code
    }

    #[track_caller]
    fn assert_flashed(&self) {
        let expected = Self::new();
        fs::remove_dir_all(expected.path("stick/psp/game/FOX")).unwrap();
        expected.write("stick/psp/game/FOX/EBOOT.PBP", eboot("Fox", "new"));
        expected.write("stick/psp/game/FOX/game.pack", "new pack");
        expected.write("stick/psp/game/FOX/DATA/slots/1.sav", "save");
        assert_eq!(contents(&self.path("stick")), contents(&expected.path("stick")));
    }
}

/// Calls its function before each write and each rename, with the number of that step.
struct Steps<F>(usize, F);

impl<F: FnMut(usize) -> io::Result<()>> Steps<F> {
    fn step(&mut self) -> io::Result<()> {
        self.0 += 1;
        self.1(self.0)
    }
}

impl<F: FnMut(usize) -> io::Result<()>> Disk for Steps<F> {
    fn write(&mut self, file: &mut File, bytes: &[u8]) -> io::Result<()> {
        self.step().and_then(|()| file.write_all(bytes))
    }

    fn rename(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        self.step().and_then(|()| fs::rename(from, to))
    }
}

/// Three files, and two renames.
const STEPS: usize = 5;

#[test]
fn the_game_is_replaced_whatever_the_case_and_its_saves_and_neighbours_stay() {
    let desk = Desk::new();
    desk.write("package/DATA/slots/1.sav", "from a run in an emulator");
    let mut last = (0, 1);
    let flashed = desk.flash().run(|done, total| last = (done, total)).unwrap();
    desk.assert_flashed();
    assert_eq!(
        (flashed.folder, flashed.files, flashed.kept),
        (desk.path("stick/psp/game/FOX"), 2, 1)
    );
    assert_eq!(last, (flashed.bytes + 4, flashed.bytes + 4));
}

#[test]
fn a_folder_that_is_no_stick_needs_force_and_a_missing_one_is_never_made() {
    let desk = Desk::new();
    desk.write("home/psp/notes.txt", "");
    let flash = |stick, force| Flash { stick: desk.path(stick), force, ..desk.flash() };
    assert_eq!(desk.refused(flash("home", false), &mut copy::RealDisk), "not-a-stick");
    assert_eq!(desk.refused(flash("unmounted", true), &mut copy::RealDisk), "unreadable");
    flash("home", true).run(|_, _| {}).unwrap();
    assert_eq!(contents(&desk.path("home/psp/GAME/Fox")), contents(&desk.path("package")));
}

#[test]
fn another_game_of_the_same_folder_name_needs_force() {
    let desk = Desk::new();
    let flash = |force| Flash { name: Some("other".into()), force, ..desk.flash() };
    assert_eq!(desk.refused(flash(false), &mut copy::RealDisk), "name-taken");
    desk.write("stick/psp/game/Other/EBOOT.PBP", "damaged");
    assert_eq!(desk.refused(flash(false), &mut copy::RealDisk), "name-taken");
    assert_eq!(flash(true).run(|_, _| {}).unwrap().folder, desk.path("stick/psp/game/Other"));
}

#[test]
fn a_name_that_fat_cannot_hold_or_that_leaves_the_folder_is_refused_even_by_force() {
    let (desk, long) = (Desk::new(), "x".repeat(65));
    let names =
        ["", ".", "..", "../SAVEDATA", "a\\b", "c:", "a?", "a.", " a", "a\n", "Nul.x", ".a", &long];
    for name in names {
        let flash = Flash { name: Some(name.into()), force: true, ..desk.flash() };
        assert_eq!(desk.refused(flash, &mut copy::RealDisk), "bad-name", "{name:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_package_that_cannot_be_read_is_refused() {
    let desk = Desk::new();
    fs::remove_file(desk.path("package/game.pack")).unwrap();
    std::os::unix::fs::symlink("nowhere", desk.path("package/game.pack")).unwrap();
    assert_eq!(desk.refused(desk.flash(), &mut copy::RealDisk), "unreadable");
    desk.write("package/EBOOT.PBP", "damaged");
    assert_eq!(desk.refused(desk.flash(), &mut copy::RealDisk), "bad-eboot");
    fs::remove_file(desk.path("package/EBOOT.PBP")).unwrap();
    assert_eq!(desk.refused(desk.flash(), &mut copy::RealDisk), "not-a-package");
}

#[test]
fn a_folder_of_saves_is_not_given_up_for_a_file_of_its_name() {
    let desk = Desk::new();
    fs::remove_file(desk.path("stick/psp/game/FOX/GAME.PACK")).unwrap();
    desk.write("stick/psp/game/FOX/GAME.PACK/1.sav", "");
    assert_eq!(desk.refused(desk.flash(), &mut copy::RealDisk), "name-taken");
}

#[test]
fn a_disk_that_fills_up_at_any_step_is_left_as_it_was() {
    for fatal in 1..=STEPS {
        let desk = Desk::new();
        let full =
            |step| if step < fatal { Ok(()) } else { Err(io::ErrorKind::StorageFull.into()) };
        assert_eq!(desk.refused(desk.flash(), &mut Steps(0, full)), "unwritable");
    }
}

#[test]
fn a_source_that_vanishes_halfway_leaves_the_stick_as_it_was() {
    let desk = Desk::new();
    let before = contents(&desk.path("stick"));
    let mut disk = Steps(0, |_| fs::remove_file(desk.path("package/game.pack")));
    let error = desk.flash().run_on(&mut disk, &mut |_, _| {}).unwrap_err();
    assert_eq!((error.diagnostic.code, contents(&desk.path("stick"))), ("unreadable", before));
}

#[test]
fn a_stick_that_gives_back_other_bytes_is_found_out() {
    struct Failing;

    impl Disk for Failing {
        fn write(&mut self, file: &mut File, bytes: &[u8]) -> io::Result<()> {
            file.write_all(&vec![0; bytes.len()])
        }
    }

    let desk = Desk::new();
    assert_eq!(desk.refused(desk.flash(), &mut Failing), "bad-copy");
}

#[test]
fn a_run_that_is_killed_at_any_step_leaves_the_old_game_whole_and_the_next_tidies_up() {
    let desk = Desk::new();
    let old = contents(&desk.path("stick/psp/game/FOX"));
    let mut left = Vec::new();
    let mut disk = Steps(0, |_| {
        left.push(contents(&desk.path("stick")));
        Ok(())
    });
    let flash = |desk: &Desk| Flash { name: Some("FOX".into()), ..desk.flash() };
    flash(&desk).run_on(&mut disk, &mut |_, _| {}).unwrap();
    assert_eq!(left.len(), STEPS);

    for (step, stick) in (1..).zip(left) {
        let desk = Desk::new();
        fs::remove_dir_all(desk.path("stick/psp")).unwrap();
        for (path, bytes) in stick {
            let path = desk.path("stick").join(path);
            bytes.map_or_else(|| fs::create_dir(&path), |bytes| fs::write(&path, bytes)).unwrap();
        }
        let place = if step < STEPS { "FOX" } else { ".FOX.flashing/old" };
        assert_eq!(contents(&desk.path("stick/psp/game").join(place)), old);
        flash(&desk).run(|_, _| {}).unwrap();
        desk.assert_flashed();
    }
}

#[test]
fn an_old_game_that_was_only_half_removed_does_not_come_back() {
    let desk = Desk::new();
    desk.write("stick/psp/game/.fox.flashing/old/stale.sav", "");
    desk.flash().run(|_, _| {}).unwrap();
    desk.assert_flashed();
}
