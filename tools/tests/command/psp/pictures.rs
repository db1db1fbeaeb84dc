//! Compares the emulator's screen with the PSP look.

use std::path::Path;

use chrysalis_testing::emulator::Emulator;
use image::{GenericImage, RgbaImage, imageops};

use crate::project::{Outcome, Project, with_users_cache};

/// The mean difference, in levels of 255, that the two may have over what a scene covers.
const TOLERANCE: f64 = 4.0;
/// By then the player has loaded any of these scenes, and shown it.
pub const FRAMES: u32 = 70;

impl Project {
    /// Packages into `game`.
    pub fn package(&self, arguments: &str, paths: &[&Path]) -> Outcome {
        let arguments = format!("package --target psp --out game {arguments}");
        self.run_with(&arguments, |command| with_users_cache(command).args(paths))
    }

    pub fn look(&self, arguments: &str) -> RgbaImage {
        self.run(&format!("render --look psp --out look.png {arguments}")).expect(0, &[]);
        self.picture("look.png")
    }

    /// What the emulator and the look show for a level and options.
    pub fn both(&self, name: &str, arguments: &str) -> Pair {
        self.package(arguments, &[]).expect(0, &[]);
        let run = Emulator::new(self.path("game")).frames(FRAMES);
        assert!(!run.files.contains_key("log.txt"), "{}", run.stdout);
        let pair = Pair { name: name.into(), emulator: run.screen, look: self.look(arguments) };
        pair.keep();
        pair
    }
}

fn gap(a: [u8; 4], b: [u8; 4]) -> [u8; 3] {
    [0, 1, 2].map(|channel| a[channel].abs_diff(b[channel]))
}

pub struct Pair {
    name: String,
    pub emulator: RgbaImage,
    pub look: RgbaImage,
}

impl Pair {
    /// `PSP_PICTURES` names a folder for the two side by side, and their difference times 4.
    fn keep(&self) {
        let Some(folder) = std::env::var_os("PSP_PICTURES") else { return };
        let mut sheet = RgbaImage::from_fn(3 * 480, 272, |x, y| {
            let [a, b] = [&self.emulator, &self.look].map(|picture| picture[(x % 480, y)]);
            image::Rgba(
                [0, 1, 2, 3]
                    .map(|at| if at == 3 { 255 } else { a[at].abs_diff(b[at]).saturating_mul(4) }),
            )
        });
        sheet.copy_from(&self.emulator, 0, 0).unwrap();
        imageops::replace(&mut sheet, &self.look, 480, 0);
        sheet.save(Path::new(&folder).join(&self.name).with_extension("png")).unwrap();
    }

    /// Checks each of `columns` strips of the screen by itself, over the pixels that are not as in `empty`.
    #[track_caller]
    pub fn agree_in_columns(&self, columns: u32, empty: impl Fn(u32, u32) -> [u8; 4]) {
        self.compare(columns, |x, y| {
            let covers = |own: [u8; 4]| gap(own, empty(x, y)).iter().any(|&levels| levels > 2);
            covers(self.emulator[(x, y)].0) || covers(self.look[(x, y)].0)
        });
    }

    /// Checks some of the pixels, together.
    #[track_caller]
    pub fn agree_where(&self, counts: impl Fn(u32, u32) -> bool) {
        self.compare(1, counts);
    }

    #[track_caller]
    fn compare(&self, columns: u32, counts: impl Fn(u32, u32) -> bool) {
        let mut sums = vec![(0.0, 0.0); columns as usize];
        for (x, y, pixel) in self.emulator.enumerate_pixels() {
            if counts(x, y) {
                let (sum, count) = &mut sums[(x * columns / 480) as usize];
                *sum += gap(pixel.0, self.look[(x, y)].0).map(f64::from).iter().sum::<f64>() / 3.0;
                *count += 1.0;
            }
        }
        let means: Vec<_> =
            sums.iter().map(|(sum, count)| (sum / count * 100.0).round() / 100.0).collect();
        println!("{}: mean differences {means:?}", self.name);
        assert!(
            sums.iter().all(|&(_, count)| count > 1000.0),
            "{} shows too little: {sums:?}",
            self.name
        );
        assert!(means.iter().all(|&mean| mean < TOLERANCE), "{} differs by {means:?}", self.name);
    }

    /// For a scene on a plain background, which shows in the top left corner.
    #[track_caller]
    pub fn agree(&self) {
        self.agree_in_columns(1, |_, _| self.look[(0, 0)].0);
    }
}
