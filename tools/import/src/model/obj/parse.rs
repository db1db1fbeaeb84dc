//! From the text of an OBJ file to its [`Geometry`].

use chrysalis_core::{Diagnostic, Place, text};
use glam::{Vec2, Vec3, Vec4};

use super::geometry::{ABSENT, Corner, Geometry, Named, Run, State};
use super::words::{Mark, Words};

/// What a corner's three indices count.
const LISTS: [&str; 3] = ["v", "vt", "vn"];
const FREE_FORM: [&str; 18] = [
    "vp", "cstype", "deg", "bmat", "step", "curv", "curv2", "surf", "parm", "trim", "hole", "scrv",
    "sp", "end", "con", "mg", "ctech", "stech",
];
/// They direct Wavefront's own renderer, and say nothing of the model.
const IDLE: [&str; 8] =
    ["bevel", "c_interp", "d_interp", "lod", "shadow_obj", "trace_obj", "maplib", "usemap"];
/// A colour component above this means that the file's colours go to 255.
const BRIGHTEST: f32 = 2.0;

pub fn parse(bytes: Vec<u8>) -> Result<Geometry, Diagnostic> {
    let text = text::decode(&bytes);
    drop(bytes);
    let words = Words::new(&text)
        .map_err(|why| why.with_hint("compilers also name their output `.obj`"))?;
    let mut parser = Parser {
        words,
        geometry: Geometry::default(),
        state: State::default(),
        ahead: [None; 3],
        said: Vec::new(),
    };
    while let Some(keyword) = parser.words.statement() {
        parser.statement(keyword)?;
    }
    parser.finish()
}

struct Parser<'a> {
    words: Words<'a>,
    geometry: Geometry,
    state: State,
    /// For each list, the highest index that was used before the list was that long.
    ahead: [Option<(u32, Mark)>; 3],
    /// What has been warned of.
    said: Vec<&'static str>,
}

impl Parser<'_> {
    fn statement(&mut self, keyword: &str) -> Result<(), Diagnostic> {
        let mark = self.words.last;
        match keyword {
            "v" => self.position()?,
            "vt" => {
                let uv = self.or_zero(1, "the numbers u and v")?;
                self.geometry.uvs.push(Vec2::from(uv));
            }
            "vn" => {
                let normal = Vec3::from(self.or_zero(3, "the numbers x, y and z")?);
                self.geometry.normals.push(normal.as_dvec3().normalize_or_zero().as_vec3());
            }
            "f" | "fo" => self.face()?,
            "o" => (self.state.object, self.state.group) = (self.name(), None),
            "g" => self.state.group = self.name(),
            "s" => {
                let group = self.words.word().filter(|word| !word.eq_ignore_ascii_case("off"));
                self.state.smoothing = group.map_or(0, |group| group.parse().unwrap_or(1));
            }
            "usemtl" => {
                self.state.material = Some(self.geometry.materials.len());
                let material = self.named();
                self.geometry.materials.push(material);
            }
            "mtllib" => {
                let library = self.named();
                self.geometry.libraries.push(library);
            }
            "p" => self.warn(mark, "dropped-geometry", "points are left out"),
            "l" => self.warn(mark, "dropped-geometry", "lines are left out"),
            _ if FREE_FORM.contains(&keyword) => {
                self.warn(mark, "dropped-geometry", "free-form curves and surfaces are left out")
            }
            _ if IDLE.contains(&keyword) => {}
            _ if keyword.bytes().any(|byte| byte.is_ascii_uppercase()) => {
                self.statement(&keyword.to_ascii_lowercase())?
            }
            // Passing over a vertex would shift every index after it.
            _ if matches!(
                keyword.as_bytes(),
                [b'v' | b'f', b'0'..=b'9' | b'-' | b',' | b';', ..]
            ) =>
            {
                return Err(self.words.fault("unknown-word", "has no space after its keyword"));
            }
            _ => {
                if self.is_new("unknown-word") {
                    let cause = format!(
                        "lines that start with an unknown word, such as `{}`, are left out",
                        self.words.shown(mark)
                    );
                    self.geometry.warnings.push(Diagnostic::warning(
                        "unknown-word",
                        self.words.place(mark),
                        cause,
                    ));
                }
            }
        }
        Ok(())
    }

    fn warn(&mut self, mark: Mark, code: &'static str, cause: &'static str) {
        if self.is_new(cause) {
            self.geometry.warnings.push(Diagnostic::warning(code, self.words.place(mark), cause));
        }
    }

    fn is_new(&mut self, subject: &'static str) -> bool {
        let new = !self.said.contains(&subject);
        self.said.extend(new.then_some(subject));
        new
    }

    fn named(&mut self) -> Named {
        Named { name: self.words.name(), place: self.words.place(self.words.last) }
    }

    fn name(&mut self) -> Option<usize> {
        let name = Some(self.words.name()).filter(|name| !name.is_empty())?;
        self.geometry.names.push(name);
        Some(self.geometry.names.len() - 1)
    }

    fn position(&mut self) -> Result<(), Diagnostic> {
        let ([x, y, z, r, g, b, a], count) = self.words.numbers(3, "the numbers x, y and z")?;
        let Geometry { positions, colors, .. } = &mut self.geometry;
        // A lone fourth number is a weight, which only curves use.
        if count >= 6 {
            // What is absent is as large as can be, so that it is 1 on either scale.
            colors.resize(positions.len(), Vec4::INFINITY);
            colors.push(Vec4::new(r, g, b, if count == 7 { a } else { f32::INFINITY }));
        }
        positions.push(Vec3::new(x, y, z));
        Ok(())
    }

    /// Exporters write `nan` for the normals and UVs of faces without area, in files that are otherwise sound.
    fn or_zero<const N: usize>(
        &mut self,
        least: usize,
        shape: &str,
    ) -> Result<[f32; N], Diagnostic> {
        match self.words.numbers(least, shape) {
            Err(why) if why.code == "not-finite" => {
                self.warn(
                    self.words.last,
                    why.code,
                    "normals and texture coordinates that are not finite are left out",
                );
                Ok([0.0; N])
            }
            numbers => Ok(numbers?.0),
        }
    }

    fn face(&mut self) -> Result<(), Diagnostic> {
        let (keyword, start) = (self.words.last, self.geometry.corners.len());
        while let Some(word) = self.words.word() {
            let corner = self.corner(word)?;
            self.geometry.corners.push(corner);
        }
        let Geometry { corners, face_ends, runs, .. } = &mut self.geometry;
        if corners.len() < start + 3 {
            corners.truncate(start);
            self.warn(
                keyword,
                "degenerate-face",
                "faces with fewer than three corners are left out",
            );
            return Ok(());
        }
        let face = face_ends.len();
        face_ends.push(corners.len() as u32);
        match runs.last_mut() {
            Some(run) if run.state == self.state => run.faces.end += 1,
            _ => runs.push(Run { faces: face..face + 1, state: self.state }),
        }
        Ok(())
    }

    fn corner(&mut self, word: &str) -> Result<Corner, Diagnostic> {
        let mut indices = [ABSENT; 3];
        for (list, field) in word.as_bytes().split(|&byte| byte == b'/').enumerate() {
            indices[list.min(2)] = match integer(field) {
                // Some exporters write 0 for what a corner does not have.
                Some(0) if list > 0 => continue,
                None if list > 0 && field.is_empty() => continue,
                Some(index) if list < 3 => self.index(list, index)?,
                _ => {
                    let hint = "a corner is `v`, `v/vt`, `v//vn` or `v/vt/vn`, in whole numbers";
                    return Err(self
                        .words
                        .fault("bad-face", "is not a corner of a face")
                        .with_hint(hint));
                }
            };
        }
        let [position, uv, normal] = indices;
        Ok(Corner { position, uv, normal })
    }

    fn count(&self, list: usize) -> usize {
        [self.geometry.positions.len(), self.geometry.uvs.len(), self.geometry.normals.len()][list]
    }

    fn index(&mut self, list: usize, index: i64) -> Result<u32, Diagnostic> {
        let count = self.count(list) as i64;
        let from_zero = if index < 0 { count + index } else { index - 1 };
        if from_zero < 0 {
            return Err(self.words.fault(
                "bad-index",
                &match index {
                    0 => "has the index 0, but indices start at 1".into(),
                    _ => format!("counts back past the {count} `{}` lines before it", LISTS[list]),
                },
            ));
        }
        let index = from_zero.min(i64::from(ABSENT - 1)) as u32;
        if from_zero >= count && self.ahead[list].is_none_or(|(highest, _)| index > highest) {
            self.ahead[list] = Some((index, self.words.last));
        }
        Ok(index)
    }

    fn finish(mut self) -> Result<Geometry, Diagnostic> {
        for (list, keyword) in LISTS.into_iter().enumerate() {
            let count = self.count(list);
            let Some((_, mark)) = self.ahead[list].filter(|&(index, _)| index as usize >= count)
            else {
                continue;
            };
            match (list, count) {
                (1, 0) => self.warn(
                    mark,
                    "bad-index",
                    "faces refer to texture coordinates, but the file has none",
                ),
                (2, 0) => {
                    self.warn(mark, "bad-index", "faces refer to normals, but the file has none")
                }
                _ => {
                    self.words.last = mark;
                    return Err(self.words.fault(
                        "bad-index",
                        &format!("refers past the file's {count} `{keyword}` lines"),
                    ));
                }
            }
        }
        let mut geometry = self.geometry;
        if geometry.face_ends.is_empty() {
            let fault = Diagnostic::error("no-geometry", Place::File, "the file has no faces");
            return Err(match geometry.positions.len() {
                0 => fault
                    .with_hint("it has no vertices either, so it may not be a Wavefront OBJ file"),
                _ => fault
                    .with_hint("points, lines and curves are not imported: convert them to a mesh"),
            });
        }
        let large = |value: f32| value.is_finite() && value > BRIGHTEST;
        let to_255 = geometry.colors.iter().flat_map(Vec4::to_array).any(large);
        for color in &mut geometry.colors {
            *color = (*color / if to_255 { 255.0 } else { 1.0 }).clamp(Vec4::ZERO, Vec4::ONE);
        }
        Ok(geometry)
    }
}

/// One that is too large for any list stays too large.
fn integer(field: &[u8]) -> Option<i64> {
    let (sign, digits) = match field {
        [b'-', digits @ ..] => (-1, digits),
        [b'+', digits @ ..] | digits => (1, digits),
    };
    let size = digits.iter().try_fold(0, |size: i64, digit| {
        digit.is_ascii_digit().then(|| (size * 10 + i64::from(digit - b'0')).min(1 << 40))
    });
    size.filter(|_| !digits.is_empty()).map(|size| sign * size)
}
