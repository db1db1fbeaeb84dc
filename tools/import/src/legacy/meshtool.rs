//! `meshtool`: OBJ to `.mesh`, or to a C header, with the original's flags and results.

mod header;
mod key;

use std::ffi::OsString;
use std::ops::Range;
use std::path::{Path, PathBuf};

use chrysalis_core::mesh::{Chunk, MeshFile, StoredSkin, Vertex};
use chrysalis_core::{Diagnostic, Place};
use glam::Vec3;

use self::key::Key;
use super::{Failure, Flags};
use crate::model::obj::{self, Geometry, Triangulator};
use crate::source::{self, Finding};

/// The flags, for `-help` and for a wrong command line.
pub const USAGE: &str = "\
Converts an OBJ file to a .mesh, scaled so that the longest side of its box is 1.
The box reaches to y = 0 and z = 0.

Usage: meshtool -src MODEL.obj -dst MODEL.mesh
       meshtool -src PREFIX -dst MODEL.mesh -morphanim -length SECONDS -numKeys N
       meshtool -src MODEL.obj -dst MODEL.h -header -arrayName NAME

  -src PATH        The OBJ file to read
  -dst PATH        The file to write
  -morphanim       Read PREFIX1.obj to PREFIXN.obj as the keys of a morph animation
  -length SECONDS  The length of that animation
  -numKeys N       The number of its keys
  -header          Write the vertices as a byte array in a C header
  -arrayName NAME  The name of that array
";

const DEFAULT_MATERIAL: &str = "defaultMaterial";

/// Runs the tool on what follows its name on a command line, and gives the warnings.
pub fn run(arguments: &[OsString]) -> Result<Vec<Finding>, Failure> {
    let flags = Flags::parse(
        arguments,
        &["-src", "-dst", "-length", "-numKeys", "-arrayName"],
        &["-morphanim", "-header"],
    )?;
    let (input, output) = (flags.path("-src")?, flags.path("-dst")?);
    let mut findings = Vec::new();
    for (flag, needed) in
        [("-length", "-morphanim"), ("-numKeys", "-morphanim"), ("-arrayName", "-header")]
    {
        if flags.has(flag) && !flags.has(needed) {
            findings.push(warning(
                input,
                "no-effect",
                format!("`{flag}` has no effect without `{needed}`"),
            ));
        }
    }
    let write = |chunks| MeshFile::new(chunks).write().map_err(failure(input));
    let bytes = match (flags.has("-morphanim"), flags.has("-header")) {
        (true, true) => {
            return Err(Failure::Usage(
                "a header cannot hold a morph animation: leave out `-header` or `-morphanim`"
                    .into(),
            ));
        }
        (true, false) => {
            let (length, keys) = timing(&flags)?;
            write(morph(input, length, keys, &mut findings)?)?
        }
        (false, true) => {
            header::text(array_name(&flags)?, &still(input, &mut findings)?).into_bytes()
        }
        (false, false) => write(still(input, &mut findings)?)?,
    };
    crate::output::write(output, &bytes).map_err(failure(output))?;
    Ok(findings)
}

fn timing(flags: &Flags) -> Result<(f32, u32), Failure> {
    let length: f32 = flags.parsed("-length", "seconds, such as 2.5")?;
    if !(length.is_finite() && length > 0.0) {
        return Err(Failure::Usage(format!("`-length` takes more than 0 seconds, not `{length}`")));
    }
    let keys: std::num::NonZeroU32 = flags.parsed("-numKeys", "a whole number, 1 or more")?;
    Ok((length, keys.get()))
}

fn array_name<'a>(flags: &Flags<'a>) -> Result<&'a str, Failure> {
    let name = flags.required("-arrayName")?;
    let identifier = name.to_str().filter(|name| header::is_identifier(name));
    identifier.ok_or_else(|| {
        Failure::Usage(format!("`-arrayName` takes a C identifier, not `{}`", name.display()))
    })
}

fn failure(file: &Path) -> impl Fn(Diagnostic) -> Failure {
    move |diagnostic| Failure::Input(Finding { file: file.into(), diagnostic })
}

fn warning(file: &Path, code: &'static str, cause: String) -> Finding {
    Finding { file: file.into(), diagnostic: Diagnostic::warning(code, Place::File, cause) }
}

fn read(file: &Path) -> Result<Geometry, Failure> {
    source::read(file).and_then(obj::parse).map_err(failure(file))
}

fn still(file: &Path, findings: &mut Vec<Finding>) -> Result<Vec<Chunk>, Failure> {
    let geometry = read(file)?;
    let layout = Layout::new(file, &geometry, findings)?;
    let key = Key::new(&geometry, &layout.triangles, None);
    let submeshes = layout.submeshes.iter().map(|(material, triangles)| {
        submesh(material, key.vertices(&layout.triangles[triangles.clone()]))
    });
    Ok([Chunk::Bounds { center: key.center.into(), radius: key.radius }]
        .into_iter()
        .chain(submeshes)
        .collect())
}

fn morph(
    prefix: &Path,
    length: f32,
    keys: u32,
    findings: &mut Vec<Finding>,
) -> Result<Vec<Chunk>, Failure> {
    let file = |number: u32| {
        let mut name = prefix.as_os_str().to_owned();
        name.push(format!("{number}.obj"));
        PathBuf::from(name)
    };
    let first = read(&file(1))?;
    let layout = Layout::new(&file(1), &first, findings)?;
    let mut drawn = layout.submeshes.iter().filter(|(_, triangles)| !triangles.is_empty());
    let (material, triangles) = drawn.next().unwrap_or(&layout.submeshes[0]);
    if drawn.next().is_some() {
        let cause =
            format!("a morph animation keeps only the first material group, \"{material}\"");
        let mut finding = warning(&file(1), "dropped-geometry", cause);
        finding.diagnostic.hint = Some("`chrysalis import` keeps them all".into());
        findings.push(finding);
    }

    let mut chunks = vec![
        Chunk::MorphAnimation { length },
        Chunk::MorphTrack { submesh: 0 },
        submesh(material, Vec::new()),
    ];
    let (mut divisor, mut time, mut center, mut radius) = (None, 0.0, Vec3::ZERO, 0.0_f32);
    for number in 1..=keys {
        let later = (number > 1).then(|| read(&file(number))).transpose()?;
        let geometry = later.as_ref().unwrap_or(&first);
        let refuse =
            |code, cause| Err(failure(&file(number))(Diagnostic::error(code, Place::File, cause)));
        if geometry.face_ends != first.face_ends {
            return refuse(
                "unequal-keys",
                format!("its faces are not those of {}", file(1).display()),
            );
        }
        let key = Key::new(geometry, &layout.triangles, divisor);
        if !(key.center.is_finite() && key.radius.is_finite()) {
            return refuse(
                "not-finite",
                format!("it is too large for the scale of {}", file(1).display()),
            );
        }
        chunks.push(Chunk::MorphKey {
            time,
            vertices: key.vertices(&layout.triangles[triangles.clone()]),
        });
        (divisor, center, radius) = (Some(key.divisor), key.center, radius.max(key.radius));
        // Summed, rounding and all, so that the times are the original's to the bit.
        time += length / (keys - 1) as f32;
    }
    chunks.push(Chunk::Bounds { center: center.into(), radius });
    Ok(chunks)
}

fn submesh(material: &str, vertices: Vec<Vertex>) -> Chunk {
    Chunk::Submesh { material: material.into(), vertices, skin: StoredSkin::None }
}

/// The triangles of a file, which every key of an animation shares.
struct Layout {
    /// Places in the geometry's corners.
    triangles: Vec<[usize; 3]>,
    /// A material and its triangles for each `usemtl`, and for any faces before the first. Never empty.
    submeshes: Vec<(String, Range<usize>)>,
}

impl Layout {
    fn new(file: &Path, geometry: &Geometry, findings: &mut Vec<Finding>) -> Result<Self, Failure> {
        let names = geometry
            .materials
            .iter()
            .map(|own| if own.name.is_empty() { DEFAULT_MATERIAL } else { &own.name });
        let mut submeshes: Vec<_> = [DEFAULT_MATERIAL]
            .into_iter()
            .chain(names)
            .map(|name| (name.to_owned(), 0..0))
            .collect();
        let (mut triangles, mut triangulator) = (Vec::new(), Triangulator::default());
        for runs in geometry.runs.chunk_by(|a, b| a.state.material == b.state.material) {
            let start = triangles.len();
            for face in runs.iter().flat_map(|run| run.faces.clone()) {
                triangles.extend(triangulator.cut(geometry, face).map_err(failure(file))?);
            }
            submeshes[runs[0].state.material.map_or(0, |material| material + 1)].1 =
                start..triangles.len();
        }
        if submeshes[0].1.is_empty() {
            submeshes.remove(0);
        }
        let warnings = geometry.warnings.iter().cloned().chain(triangulator.warning());
        findings.extend(warnings.map(|diagnostic| Finding { file: file.into(), diagnostic }));
        if !geometry.colors.is_empty() {
            findings.push(warning(file, "dropped-geometry", "vertex colours are left out".into()));
        }
        Ok(Self { triangles, submeshes })
    }
}
