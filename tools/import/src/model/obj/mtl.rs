//! From the text of an MTL file to what it says of each material.

use chrysalis_core::{Diagnostic, Severity};
use glam::{Vec2, Vec3};

use super::geometry::Named;
use super::words::Words;

/// What has no counterpart in a pass, and is so common that saying so would bury the rest: the
/// ambient colour, which follows the diffuse one, and details of effects that are reported or off.
const IDLE: [&str; 9] = ["ka", "ni", "tf", "kt", "km", "sharpness", "map_aat", "pcr", "anisor"];
const DROPPED_MAPS: [&str; 5] = ["bump", "disp", "decal", "refl", "norm"];

/// A material, in the file's own terms.
#[derive(Default)]
pub struct Definition {
    pub name: String,
    pub diffuse: Option<Vec3>,
    pub specular: Vec3,
    pub emissive: Vec3,
    pub exponent: Option<f32>,
    pub dissolve: Option<f32>,
    pub transparency: Option<f32>,
    pub illumination: Option<f32>,
    pub roughness: Option<f32>,
    pub metallic: Option<f32>,
    pub diffuse_map: Option<Map>,
    pub emissive_map: Option<Map>,
    pub dissolve_map: Option<Map>,
    pub ambient_map: Option<Map>,
    /// What it has that a pass cannot show.
    pub dropped: Vec<String>,
    /// Statements that could not be read. They matter only if the material is used.
    pub warnings: Vec<Diagnostic>,
}

pub struct Map {
    pub file: Named,
    pub scale: Vec2,
    pub offset: Vec2,
    pub clamp: bool,
}

/// A statement that cannot be read is left out, since the model is of use without it.
pub fn parse(text: &str) -> Result<Vec<Definition>, Diagnostic> {
    let mut words = Words::new(text)?;
    let mut definitions = Vec::new();
    while let Some(keyword) = words.statement() {
        let keyword = keyword.to_ascii_lowercase();
        if keyword == "newmtl" {
            definitions.push(Definition { name: words.name(), ..Definition::default() });
        } else if let Some(definition) = definitions.last_mut()
            && let Err(mut why) = definition.statement(&keyword, &mut words)
        {
            why.severity = Severity::Warning;
            why.message += ", so the line is left out";
            definition.warnings.push(why);
        }
    }
    Ok(definitions)
}

impl Definition {
    fn statement(&mut self, keyword: &str, words: &mut Words) -> Result<(), Diagnostic> {
        let mark = words.last;
        match keyword {
            "kd" => self.diffuse = Some(color(words)?),
            "ks" => self.specular = color(words)?,
            "ke" => self.emissive = color(words)?,
            "ns" => self.exponent = Some(number(words)?),
            "d" => {
                self.dropped
                    .extend(words.word_if(|word| word == "-halo").map(|_| "`d -halo`".into()));
                self.dissolve = Some(number(words)?);
            }
            "tr" => self.transparency = Some(number(words)?),
            "illum" => self.illumination = Some(number(words)?),
            "pr" => self.roughness = Some(number(words)?),
            "pm" => self.metallic = Some(number(words)?),
            "map_kd" => self.diffuse_map = map(words, &mut self.dropped)?,
            "map_ke" => self.emissive_map = map(words, &mut self.dropped)?,
            "map_d" => self.dissolve_map = map(words, &mut self.dropped)?,
            "map_ka" => self.ambient_map = map(words, &mut Vec::new())?,
            "ps" | "pc" | "aniso" => {
                if number(words)? != 0.0 {
                    self.dropped.push(format!("`{}`", words.shown(mark)));
                }
            }
            _ if IDLE.contains(&keyword) => {}
            _ if keyword.starts_with("map_") || DROPPED_MAPS.contains(&keyword) => {
                self.dropped.push(format!("`{}`", words.shown(mark)));
            }
            _ => return Err(words.fault("unknown-word", "is not a word of MTL")),
        }
        Ok(())
    }
}

fn number(words: &mut Words) -> Result<f32, Diagnostic> {
    words.numbers(1, "one number").map(|([number], _)| number)
}

fn color(words: &mut Words) -> Result<Vec3, Diagnostic> {
    let keyword = words.last;
    if words.word_if(|word| ["spectral", "xyz"].contains(&word)).is_some() {
        return Err(words.fault("bad-value", "colours are not read"));
    }
    match words.numbers::<3>(1, "the numbers r, g and b")? {
        ([grey, ..], 1) => Ok(Vec3::splat(grey)),
        (color, 3) => Ok(color.into()),
        _ => {
            words.last = keyword;
            Err(words.fault("number-count", "takes one number or three"))
        }
    }
}

/// Options, and then a file's name, which may have spaces or start with a dash or a digit.
fn map(words: &mut Words, dropped: &mut Vec<String>) -> Result<Option<Map>, Diagnostic> {
    const WITH_NUMBERS: [&str; 7] = ["-s", "-o", "-t", "-mm", "-bm", "-boost", "-texres"];
    const WITH_WORD: [&str; 7] =
        ["-clamp", "-blendu", "-blendv", "-cc", "-imfchan", "-type", "-colorspace"];
    let (mut scale, mut offset, mut clamp) = (Vec2::ONE, Vec2::ZERO, false);
    while let Some(option) =
        words.word_if(|word| WITH_NUMBERS.contains(&word) || WITH_WORD.contains(&word))
    {
        if WITH_WORD.contains(&option) {
            let value = words.word().unwrap_or_default();
            clamp |= option == "-clamp" && (value == "1" || value.eq_ignore_ascii_case("on"));
            continue;
        }
        let neutral = match option {
            "-s" => [1.0; 3],
            "-mm" => [0.0, 1.0, 0.0],
            _ => [0.0; 3],
        };
        let mut values = neutral;
        let most = match option {
            "-s" | "-o" | "-t" => 3,
            "-mm" => 2,
            _ => 1,
        };
        for value in &mut values[..most] {
            if words
                .clone()
                .word()
                .is_some_and(|word| word.replace(',', ".").parse::<f32>().is_ok())
            {
                *value = number(words)?;
            }
        }
        match option {
            "-s" => scale = Vec2::from_slice(&values),
            "-o" => offset = Vec2::from_slice(&values),
            "-t" | "-mm" if values != neutral => dropped.push(format!("the map option `{option}`")),
            _ => {}
        }
    }
    let file = Named { name: words.name(), place: words.place(words.last) };
    // Blender before 2.8 wrote a dot for an image that had no file.
    Ok((!["", "."].contains(&&*file.name)).then_some(Map { file, scale, offset, clamp }))
}
