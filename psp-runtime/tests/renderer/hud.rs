//! The HUD's rectangles, and the glyphs that the GE finds for them.

use bevy::prelude::*;
use chrysalis_hud::{HudImage, HudPlace, HudText};
use chrysalis_render::Overlay;

use crate::scene::Scene;

#[test]
fn the_ge_reads_the_glyphs_that_were_drawn_also_in_the_frame_that_adds_some() {
    let mut scene = Scene::new();
    crate::effects::shadowed(&mut scene);
    let entity = scene.spawn(());
    let mut before = Vec::new();
    for text in ["First", "and more", &"many words ".repeat(20), ""] {
        scene.set(entity, HudText::new(text).sized(15.0));
        scene.app.update();
        // What is shown now was drawn while the new glyphs were added.
        assert!(scene.ge().shown.sprites.iter().map(|sprite| &sprite.alphas).eq(&before));
        let overlay = scene.app.world().resource::<Overlay>();
        let pixels = overlay.quads.all().iter().map(|quad| {
            let [low, high] = quad.uv.map(|uv| (uv * 256.0).as_usizevec2());
            let row = |y| &overlay.sheets[0].coverage[y * 256..][low.x..high.x];
            (low.y..high.y).flat_map(row).copied().collect::<Vec<_>>()
        });
        before = pixels.collect();
        assert_eq!(before.len(), text.replace(' ', "").len());
    }
}

#[test]
fn an_image_is_blended_over_all_the_screen_and_cut_at_its_edge_with_or_without_a_view() {
    let mut scene = Scene::new();
    crate::effects::shadowed(&mut scene);
    scene.texture("icon.tex", 32);
    let image = HudImage::new("icon.tex").colored(Color::srgba_u8(10, 20, 30, 40));
    scene.spawn((image, HudPlace::BOTTOM_LEFT.offset(-8.0, 16.0)));
    for _ in 0..2 {
        let frame = scene.frame();
        let [sprite] = &frame.sprites[..] else { panic!("{} sprites", frame.sprites.len()) };
        assert_eq!(sprite.corners, [vec2(0.0, 256.0), vec2(24.0, 272.0)]);
        assert_eq!(
            (sprite.uv, sprite.color),
            ([vec2(8.0, 32.0), vec2(32.0, 16.0)], [10, 20, 30, 40])
        );
        // Texture, blending and its factors; no tests of alpha, stencil or depth; the scissor.
        let state = [0x1e, 0x21, 0xdf, 0x22, 0x24, 0xde, 0xd4, 0xd5].map(|at| sprite.registers[at]);
        assert_eq!(state, [1, 1, 0x32, 0, 0, 1, 0, 271 << 10 | 479]);
        _ = scene.app.world_mut().try_despawn(scene.view);
    }
}
