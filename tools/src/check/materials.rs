//! Finds materials, and follows them to their textures.

use std::rc::Rc;

use chrysalis_core::Diagnostic;
use chrysalis_core::material::{Material, fallback_files};
use chrysalis_core::psp::{Treatment, units_drawn};
use chrysalis_core::text::{Reference, ReferenceKind, closest, normalized};
use chrysalis_core::texture::{Texture, check_cube, cube_face_paths};

use super::references::{Checker, Site};
use crate::export::Platform;
use crate::root::Root;

impl Checker<'_> {
    pub(super) fn material(
        &mut self,
        site: Site,
        name: &str,
        listed: &[String],
        mesh: &str,
    ) -> Option<Material> {
        if name.is_empty() {
            return None;
        }
        let name = normalized(name);
        let paths: Vec<_> = listed.iter().cloned().chain(fallback_files(Some(mesh))).collect();
        let (mut known, mut all_read) = (Vec::new(), true);
        for path in &paths {
            let Some(file) = site.root.locate(path, &mut self.listings) else { continue };
            self.reached.insert(file.clone(), path.clone());
            let inspection = self.files.materials(&file);
            let Some(held) =
                inspection.as_ref().and_then(|inspection| inspection.parsed.value.as_ref())
            else {
                all_read = false;
                continue;
            };
            if let Some(material) = held.materials.iter().find(|material| material.name == name) {
                self.textures(Site { file: &file, ..site }, Some(&name));
                self.count_vram(site.root, material);
                return Some(material.clone());
            }
            known.extend(
                held.materials
                    .iter()
                    .take_while(|_| self.suggestions_left > 0)
                    .map(|material| material.name.clone()),
            );
        }
        if all_read {
            let hint = match closest(&name, known.iter().map(String::as_str)) {
                Some(near) => format!("did you mean \"{near}\"?"),
                None => format!("it was looked for in {}", paths.join(", ")),
            };
            self.error(
                site,
                "missing-material",
                format!("there is no material \"{name}\" for {mesh}"),
                hint,
            );
        }
        None
    }

    /// What the GE samples is not always what is in the files.
    fn count_vram(&mut self, root: &Root, material: &Material) {
        let units =
            material.passes.iter().flat_map(|pass| &pass.texture_units[..units_drawn(pass)]);
        for unit in units.filter(|_| self.files.target == Some(Platform::Psp)).collect::<Vec<_>>() {
            let paths = if unit.cubic {
                cube_face_paths(&unit.texture).into()
            } else {
                vec![unit.texture.clone()]
            };
            let files = paths.iter().map(|path| root.locate(path, &mut self.listings));
            let Some(files) = files.collect::<Option<Vec<_>>>() else { continue };
            let faces: Vec<_> = files.iter().filter_map(|file| self.files.cooked(file)).collect();
            self.usage.sample(files, &faces, Treatment::of(unit));
        }
    }

    /// Follows what one material of a file names, or what all of them do.
    pub(super) fn textures(&mut self, site: Site, material: Option<&str>) {
        let Some(inspection) = self.files.materials(site.file) else { return };
        for Reference { kind, name, place, owner, .. } in &inspection.references {
            let site = Site { place, ..site };
            match kind {
                _ if material.is_some_and(|wanted| owner.as_deref() != Some(wanted)) => {}
                ReferenceKind::Texture => _ = self.texture(site, name),
                ReferenceKind::CubeTexture => self.cube(site, name),
                ReferenceKind::GpuProgram => {
                    let cause = format!(
                        "the program \"{name}\" is not run: the pass is drawn by its other settings"
                    );
                    self.files.reporter.print(
                        site.file,
                        &Diagnostic::warning("unused-program", place.clone(), cause),
                    );
                }
                _ => {}
            }
        }
    }

    fn texture(&mut self, site: Site, path: &str) -> Option<Rc<Texture>> {
        let file = self.find(site, path)?;
        let texture = self.files.texture(&file)?;
        let bytes = self.files.bytes(&file);
        self.usage.textures.insert(file, bytes);
        Some(texture)
    }

    fn cube(&mut self, site: Site, base: &str) {
        let paths = cube_face_paths(base);
        if paths.iter().all(|path| site.root.locate(path, &mut self.listings).is_none()) {
            let cause = format!("there is no cube map \"{base}\" in the asset root");
            return self.error(
                site,
                "missing-file",
                cause,
                format!("it is six files: {}", paths.join(", ")),
            );
        }
        if let [Some(a), Some(b), Some(c), Some(d), Some(e), Some(f)] =
            paths.map(|path| self.texture(site, &path))
            && let Err(mut why) = check_cube([&a, &b, &c, &d, &e, &f])
        {
            why.place = site.place.clone();
            self.files.reporter.print(site.file, &why);
        }
    }
}
