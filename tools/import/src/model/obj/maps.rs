//! From the maps of a material to the images of the scene.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use chrysalis_core::material::Address;
use chrysalis_core::{Diagnostic, Place};
use hashbrown::HashMap;
use image::imageops::{self, FilterType};
use image::{ImageFormat, ImageReader, Rgba, RgbaImage};

use super::library::{Library, try_find};
use super::mtl::Map;
use super::stem;
use crate::scene::{Image, ImageData, TextureUse};
use crate::source::Source;

#[derive(Default)]
pub struct Maps {
    pub images: Vec<Image>,
    /// What each pair of a library's folder and a name led to, so that a missing file is reported once.
    found: HashMap<[String; 2], Option<PathBuf>>,
    /// The image that was made of each pair of a colour file and an opacity file.
    known: HashMap<[Option<PathBuf>; 2], Option<usize>>,
}

impl Maps {
    /// One texture for both maps, since a pass takes its alpha from the colour's texture.
    pub fn color(
        &mut self,
        source: &mut Source,
        library: &Library,
        color: Option<&Map>,
        opacity: Option<&Map>,
    ) -> Option<TextureUse> {
        let [color_file, opacity_file] = [color, opacity].map(|map| {
            let map = map?;
            let known = self.found.entry([library.folder.clone(), map.file.name.clone()]);
            known.or_insert_with(|| find(source, library, map)).clone()
        });
        let opacity_file = opacity_file.filter(|own| Some(own) != color_file.as_ref());
        let map = color.filter(|_| color_file.is_some()).or(opacity)?;
        if opacity_file.is_some()
            && opacity.is_some_and(|own| (own.scale, own.offset) != (map.scale, map.offset))
        {
            let cause = "`map_d` takes the scale and offset of `map_Kd`, not its own";
            source
                .report(&library.file, Diagnostic::warning("dropped-material", Place::File, cause));
        }
        let image = self.image(source, [color_file, opacity_file])?;
        let address = [if map.clamp { Address::Clamp } else { Address::Repeat }; 2];
        Some(TextureUse { address, scale: map.scale, scroll: map.offset, ..TextureUse::new(image) })
    }

    fn image(&mut self, source: &mut Source, files: [Option<PathBuf>; 2]) -> Option<usize> {
        if let Some(&known) = self.known.get(&files) {
            return known;
        }
        let image = match &files {
            [color, None] => color
                .as_ref()
                .map(|file| Image { name: stem(file), data: ImageData::File(file.clone()) }),
            [color, Some(opacity)] => match combine(source, color.as_deref(), opacity) {
                Ok(png) => {
                    let stems: Vec<_> = files.iter().flatten().map(|file| stem(file)).collect();
                    Some(Image { name: stems.join("_"), data: ImageData::Embedded(png) })
                }
                Err(why) => {
                    source.warn("dropped-material", format!("`map_d` is left out: {why}"));
                    let plain = self.image(source, [color.clone(), None]);
                    self.known.insert(files, plain);
                    return plain;
                }
            },
        };
        self.images.push(image?);
        self.known.insert(files, Some(self.images.len() - 1));
        Some(self.images.len() - 1)
    }
}

/// A path is meant from the library's folder, though some exporters write it from the model's.
fn find(source: &mut Source, library: &Library, map: &Map) -> Option<PathBuf> {
    let name = &map.file.name;
    let mut path = Vec::new();
    for part in [&library.folder, name].into_iter().flat_map(|own| own.split(['/', '\\'])) {
        match (part, path.last()) {
            ("" | ".", _) => {}
            ("..", Some(&last)) if last != ".." => drop(path.pop()),
            _ => path.push(part),
        }
    }
    let beside = if library.folder.is_empty() { None } else { try_find(source, &path.join("/")) };
    let found = beside.or_else(|| source.find(name));
    if found.is_none() {
        let cause = format!("the image \"{name}\" was not found, so it is left out");
        source.report(
            &library.file,
            Diagnostic::warning("missing-file", map.file.place.clone(), cause),
        );
    }
    found
}

/// A PNG of the colours, or of white, whose alpha is the other image's, or else that image's brightness.
fn combine(source: &mut Source, color: Option<&Path>, opacity: &Path) -> Result<Vec<u8>, String> {
    let mut mask = decode(source, opacity)?;
    let has_alpha = mask.pixels().any(|pixel| pixel[3] < 255);
    let mut image = match color {
        Some(file) => decode(source, file)?,
        None => RgbaImage::from_pixel(mask.width(), mask.height(), Rgba([255; 4])),
    };
    // The one with more pixels keeps its size, so that a plain swatch does not blur a fine mask.
    let (small, large) =
        if image.len() < mask.len() { (&mut image, &mask) } else { (&mut mask, &image) };
    if small.dimensions() != large.dimensions() {
        *small = imageops::resize(small, large.width(), large.height(), FilterType::Triangle);
    }
    for (pixel, &Rgba([r, g, b, a])) in image.pixels_mut().zip(mask.pixels()) {
        pixel[3] =
            if has_alpha { a } else { ((u16::from(r) + u16::from(g) + u16::from(b)) / 3) as u8 };
    }
    let mut png = Cursor::new(Vec::new());
    image.write_to(&mut png, ImageFormat::Png).map_err(|why| why.to_string())?;
    Ok(png.into_inner())
}

fn decode(source: &mut Source, file: &Path) -> Result<RgbaImage, String> {
    let bytes = source.read(file).map_err(|why| why.message)?;
    // TGA is the one format that has no signature.
    let format = image::guess_format(&bytes).unwrap_or(ImageFormat::Tga);
    let image = ImageReader::with_format(Cursor::new(bytes), format).decode();
    image.map(|image| image.into_rgba8()).map_err(|why| format!("{}: {why}", file.display()))
}
