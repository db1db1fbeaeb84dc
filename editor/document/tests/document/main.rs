//! The document and its commands, with no window.

mod editing;
mod files;
mod random;
mod recovery;
mod saving;

use chrysalis_core::level::Node;
use chrysalis_document::{Document, Id, Thing};

/// As people write: with comments, unknown words, odd spellings and lines of their own length.
const TOWN: &str = r##"// A town.

world_settings { Ambient 0.2 0.2 0.25  background "#334455" } # dusk
materials { "art/town.material" }
weather { rain 3 }

node "square"
{
    wobble 3 4 // of a later version
    entity { mesh art/ground.mesh }

    // Faces the gate.
    node "statue"
    {
        position 0 0 -4 // measured
        entity
        {
            mesh art/statue.mesh
            /* mossy */ submesh 1 { material "moss" }
        }
        component Ember
        {
            worth 3 // coins
            tint 1 0.5 0
        }
    } // end of the statue }
    node "a" { scale 2 2 2 } node "b" { position 1 0 0 node "c" {} }
}

light "sun" { type directional  direction -1 -2 -1  diffuse 1 0.95 0.8 }
camera "view" { position 0 2 5  look_at 0 1 -4 }
sound "bell" { file bell.wav  position 0 0 0 }
collision
{
    art/ground.mesh // the floor
    "art/missing wall.mesh"
}
"##;

fn town() -> Document {
    Document::read(TOWN.as_bytes()).unwrap()
}

fn named(document: &Document, name: &str) -> Id {
    document
        .descendants(document.root())
        .find(|&id| document.thing(id).name() == Some(name))
        .unwrap()
}

fn change(document: &mut Document, id: Id, edit: impl FnOnce(&mut Thing)) {
    let mut thing = document.thing(id).clone();
    edit(&mut thing);
    document.set(id, thing).unwrap();
    document.commit();
}

fn change_node(document: &mut Document, name: &str, edit: impl FnOnce(&mut Node)) {
    change(document, named(document, name), |thing| match thing {
        Thing::Node(node) => edit(node),
        other => panic!("{other:?} is no node"),
    });
}
