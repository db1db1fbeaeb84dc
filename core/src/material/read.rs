//! Reads the materials of a file.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use hashbrown::HashMap;

use super::{MAX_INHERITED, MAX_MATERIALS, MAX_PASSES, Material, MaterialFile, read_pass, words};
use crate::text::{Reader, Span, closest, excerpt};

/// What has been read so far.
#[derive(Default)]
struct Draft {
    materials: Vec<Material>,
    /// Where each name stands, and the index of its material.
    defined: HashMap<String, (Span, usize)>,
    inherited: usize,
    /// Names of materials that the file has to hold somewhere.
    links: Vec<(String, Span)>,
}

pub fn file(reader: &mut Reader) -> MaterialFile {
    let mut draft = Draft::default();
    while reader.next_keyword(&words::FILE).is_some() {
        reader.within_limit(draft.materials.len() + 1, MAX_MATERIALS, "materials in a file");
        draft.material(reader);
    }
    for (name, at) in draft.links.iter().filter(|(name, _)| !draft.defined.contains_key(name)) {
        draft.missing(reader, name, *at, "in this file");
    }
    MaterialFile { materials: draft.materials }
}

impl Draft {
    fn material(&mut self, reader: &mut Reader) {
        let mut name = reader.name();
        let at = reader.last();
        let parent = self.parent(reader, &mut name);
        if let Some(name) = &name
            && let Some((first, _)) = self.defined.insert(name.clone(), (at, self.materials.len()))
        {
            let why = format!("there is already a material `{}`", excerpt(name));
            let hint = format!("rename this one, or the one on line {}", reader.line(first));
            reader.error("duplicate-name", at, &why, &hint);
        }
        let mut material = parent.unwrap_or_default();
        let read = reader.block(|reader| self.contents(reader, name.as_deref(), &mut material));
        if read.is_some() && material.passes.is_empty() {
            let why = "this material has no pass, so it draws nothing";
            reader.warning("no-passes", at, why, "put its settings in `pass { }`");
        }
        self.materials.push(Material { name: name.unwrap_or_default(), ..material });
    }

    /// Reads `: PARENT` if it follows, and gives what is inherited. The colon may end `name`.
    fn parent(&mut self, reader: &mut Reader, name: &mut Option<String>) -> Option<Material> {
        let joined = reader.show(reader.last()).ends_with(':');
        let parent = match reader.accept(":") {
            true => reader.name()?,
            false if joined => {
                reader.optional_name().inspect(|_| _ = name.as_mut().map(String::pop))?
            }
            false => return None,
        };
        let Some(&(_, index)) = self.defined.get(&parent) else {
            self.missing(reader, &parent, reader.last(), "above this one");
            return Some(Material::new("", [super::Pass::default()]));
        };
        let Material { passes, shadow_caster, .. } = &self.materials[index];
        let sizes = passes.iter().map(|pass| {
            1 + pass.texture_units.len() + pass.macros.len() + pass.parameters.iter().len()
        });
        self.inherited += sizes.sum::<usize>();
        reader.within_limit(
            self.inherited,
            MAX_INHERITED,
            "inherited passes, units and parameters",
        );
        Some(Material { shadow_caster: shadow_caster.clone(), ..Material::new("", passes.clone()) })
    }

    fn contents(&mut self, reader: &mut Reader, name: Option<&str>, material: &mut Material) {
        let (mut count, first_warning) = (0, reader.psp_warnings().len());
        while let Some(keyword) = reader.next_keyword(&words::MATERIAL) {
            let link = match keyword {
                "shadow_caster_material" => &mut material.shadow_caster,
                "alternative" if reader.accept("psp") => &mut material.alternatives.psp,
                "alternative" if reader.accept("android") => &mut material.alternatives.android,
                "alternative" if reader.accept("desktop") => &mut material.alternatives.desktop,
                "alternative" => {
                    let why = "`alternative` needs a platform, and then a material";
                    let hint = "the platforms are `psp`, `android` and `desktop`";
                    reader.error("missing-value", reader.statement(), why, hint);
                    continue;
                }
                _ => {
                    count += 1;
                    pass(reader, name, material, count);
                    continue;
                }
            };
            *link = reader.name();
            self.links.extend(link.clone().map(|name| (name, reader.last())));
        }
        if material.alternatives.psp.is_some() {
            reader.psp_warnings().truncate(first_warning);
        }
    }

    fn missing(&self, reader: &mut Reader, name: &str, at: Span, location: &str) {
        let names = self.materials.iter().map(|material| material.name.as_str());
        let hint = match closest(name, names.take_while(|_| reader.shows_errors())) {
            Some(near) => format!("did you mean `{}`?", excerpt(near)),
            None => format!("define it {location}"),
        };
        let why = format!("there is no material `{}` {location}", excerpt(name));
        reader.error("missing-material", at, &why, &hint);
    }
}

/// The `number`th block, from 1, changes the inherited pass of that number if there is one.
fn pass(reader: &mut Reader, name: Option<&str>, material: &mut Material, number: usize) {
    reader.within_limit(number, MAX_PASSES, "passes in a material");
    let earlier = reader.psp_warnings().len();
    material.passes.resize_with(material.passes.len().max(number), Default::default);
    reader.block(|reader| read_pass::pass(reader, name, &mut material.passes[number - 1]));
    for warning in &mut reader.psp_warnings()[earlier..] {
        let name = excerpt(name.unwrap_or_default());
        warning.message = format!("pass {number} of `{name}`: {}", warning.message);
    }
}
