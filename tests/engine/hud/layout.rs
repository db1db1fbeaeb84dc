//! Where things go, in pixels.

use std::collections::HashSet;

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy_chrysalis::asset::{Format, Problems};
use bevy_chrysalis::hud::FontFile;
use bevy_chrysalis::prelude::*;
use bevy_chrysalis::render::{Overlay, Paint};

use super::{boxes, headless, square_font};

fn overlay(app: &mut App) -> &mut Overlay {
    app.world_mut().resource_mut::<Overlay>().into_inner()
}

fn problem_count(app: &App) -> usize {
    app.world().resource::<Problems>().count()
}

/// The pixels of each glyph that shows.
fn glyphs(app: &mut App) -> Vec<Vec<u8>> {
    app.update();
    let overlay = overlay(app);
    let mut glyphs = Vec::new();
    for (paint, run) in overlay.quads.runs() {
        let &Paint::Sheet { index, .. } = paint else { continue };
        let sheet = &overlay.sheets[usize::from(index)];
        for quad in &overlay.quads.all()[run] {
            let [low, high] = quad.uv.map(|uv| (uv * sheet.side as f32).round().as_usizevec2());
            let row = |y| &sheet.coverage[y * sheet.side as usize..][low.x..high.x];
            glyphs.push((low.y..high.y).flat_map(row).copied().collect());
        }
    }
    glyphs
}

#[test]
fn a_unit_is_a_272th_of_the_height_or_on_a_tall_screen_a_360th_of_the_width() {
    let mut app = headless();
    let image = HudImage::solid(Color::WHITE).sized(20.0, 10.0);
    app.world_mut().spawn((image.clone(), HudPlace::BOTTOM_RIGHT.offset(-4.0, -2.0)));
    app.world_mut().spawn((image, HudPlace::CENTER));
    for (size, scale, unit) in [
        ([480, 272], 1.0, 1.0),
        ([1000, 544], 1.0, 2.0),
        ([1080, 2000], 1.0, 3.0),
        ([480, 272], 2.0, 2.0),
    ] {
        overlay(&mut app).size = size.into();
        app.insert_resource(HudScale(scale));
        let screen = UVec2::from(size).as_vec2();
        let corner =
            Rect { min: screen - vec2(24.0, 12.0) * unit, max: screen - vec2(4.0, 2.0) * unit };
        assert_eq!(
            boxes(&mut app),
            [corner, Rect::from_center_size(screen / 2.0, vec2(20.0, 10.0) * unit)]
        );
    }
}

#[test]
fn things_go_by_layer_and_then_by_spawning_and_only_while_they_show() {
    let mut app = headless();
    let bar = |width| HudImage::solid(Color::WHITE).sized(width, 1.0);
    let widths = |app: &mut App| boxes(app).iter().map(Rect::width).collect::<Vec<_>>();
    let parent = app.world_mut().spawn((bar(1.0), HudPlace::TOP_LEFT.layer(1))).id();
    let child = app.world_mut().spawn((bar(2.0), ChildOf(parent))).id();
    let last = app.world_mut().spawn(bar(3.0)).id();
    assert_eq!(widths(&mut app), [2.0, 3.0, 1.0]);
    app.world_mut().entity_mut(parent).insert(Hidden);
    assert_eq!(widths(&mut app), [3.0]);
    app.world_mut().get_mut::<HudImage>(child).unwrap().resize(4.0, 1.0);
    app.world_mut().entity_mut(last).insert(Disabled);
    assert_eq!(widths(&mut app), [0.0; 0]);
    app.world_mut().entity_mut(parent).remove::<(Hidden, HudImage)>();
    app.world_mut().entity_mut(last).remove::<Disabled>();
    assert_eq!(widths(&mut app), [4.0, 3.0]);

    let revision = overlay(&mut app).revision;
    assert_eq!(widths(&mut app), [4.0, 3.0]);
    assert_eq!(overlay(&mut app).revision, revision, "nothing changed");
    app.world_mut().despawn(last);
    assert_eq!(widths(&mut app), [4.0]);
}

#[test]
fn lines_are_kerned_broken_and_aligned() {
    let mut app = headless();
    let entity = app.world_mut().spawn_empty().id();
    // At this size an A is 8 square, the advance 16, the kerning 2 and a line 20.
    let mut corners = |text: &str, width: f32, place: HudPlace| {
        let text = HudText::new(text).with_font("square.ttf").sized(16.0).wrapped(width);
        app.world_mut().entity_mut(entity).insert((text, place));
        let boxes = boxes(&mut app);
        assert!(boxes.iter().all(|own| own.size() == Vec2::splat(8.0)));
        boxes.iter().map(|own| own.min.as_ivec2().to_array()).collect::<Vec<_>>()
    };
    assert_eq!(corners("AA A\r\nA", 99.0, default()), [[0, 8], [14, 8], [46, 8], [0, 28]]);
    assert_eq!(corners("A  AA", 70.0, default()), [[0, 8], [0, 28], [14, 28]]);
    assert_eq!(corners("AAA", 30.0, default()), [[0, 8], [14, 8], [0, 28]]);
    assert_eq!(
        corners("AA\nA ", 99.0, HudPlace::BOTTOM_RIGHT),
        [[450, 240], [464, 240], [464, 260]]
    );
    assert_eq!(corners("AA\nA", 99.0, HudPlace::CENTER), [[225, 124], [239, 124], [232, 144]]);
    let long = corners(&"A ".repeat(20), f32::INFINITY, default());
    assert_eq!((long.len(), long[15]), (20, [0, 28]), "the screen holds 15 to a line");
}

#[test]
fn the_built_in_font_has_a_shape_of_its_own_for_all_of_ascii_and_the_letters_of_latin_1() {
    let mut app = headless();
    let mut text: Vec<_> = ('!'..='~').chain('À'..='ÿ').chain(['ª', 'º', 'µ']).collect();
    // This one shows the sign for a character that is missing.
    text.push('蛹');
    let entity = app.world_mut().spawn_empty().id();
    for size in [12.0, 14.0, 24.0] {
        app.world_mut()
            .entity_mut(entity)
            .insert(HudText::new(String::from_iter(&text)).sized(size));
        let glyphs = glyphs(&mut app);
        assert!(glyphs.iter().all(|pixels| pixels.iter().any(|&coverage| coverage > 200)));
        assert_eq!(HashSet::<_>::from_iter(glyphs).len(), text.len(), "at {size}");
    }
}

#[test]
fn stems_fill_whole_pixels_and_digits_are_all_as_wide() {
    let mut app = headless();
    let entity = app.world_mut().spawn_empty().id();
    for size in 10..=14 {
        let mut set = |text: &str| {
            app.world_mut().entity_mut(entity).insert(HudText::new(text).sized(size as f32));
            (glyphs(&mut app), boxes(&mut app))
        };
        let grey = set("HTL□").0.concat().into_iter().filter(|own| (48..208).contains(own));
        assert_eq!(grey.count(), 0, "at {size}");
        let ends: HashSet<_> =
            (0..10).map(|digit| set(&format!("{digit}0")).1[1].min.x as i32).collect();
        assert_eq!(ends.len(), 1, "at {size}");
    }
}

#[test]
fn a_slow_machine_spreads_new_glyphs_over_frames_and_never_shows_half_a_text() {
    let mut app = headless();
    overlay(&mut app).slow = true;
    app.world_mut().spawn(HudText::new("ABCDEFGHIJKLMNOPQRSTUVWXYZ").sized(40.0));
    let counts: Vec<_> = (0..8).map(|_| boxes(&mut app).len()).collect();
    assert!(
        counts[0] == 0 && counts[7] == 26 && counts.iter().all(|count| count % 26 == 0),
        "{counts:?}"
    );
}

#[test]
fn memory_is_bounded_and_what_shows_survives_the_emptying_of_the_sheets() {
    let mut app = headless();
    app.world_mut().spawn(HudText::new("Score"));
    let score = glyphs(&mut app);
    let entity = app.world_mut().spawn_empty().id();
    let mut drawn = 0;
    for size in 40..90 {
        app.world_mut().entity_mut(entity).insert(HudText::new("WOMBAT").sized(size as f32));
        let glyphs = glyphs(&mut app);
        assert!(glyphs.len() == 11 && glyphs[..5] == score && overlay(&mut app).sheets.len() <= 4);
        drawn += glyphs.concat().len();
    }
    assert!(drawn > 2 * 4 * 256 * 256 && problem_count(&app) == 0, "{drawn}");

    let all: String = ('!'..='~').chain('À'..='ÿ').collect();
    app.world_mut().entity_mut(entity).insert(HudText::new(all).sized(90.0));
    assert!(glyphs(&mut app)[..5] == score && problem_count(&app) == 1, "too many glyphs");
    app.world_mut().entity_mut(entity).insert(HudText::new("no ".repeat(100_000)).sized(2.0));
    assert_eq!(boxes(&mut app).len(), 5 + 8192 * 2 / 3 + 1);
    assert_eq!(problem_count(&app), 2, "too many characters");
}

#[test]
fn numbers_that_make_no_sense_leave_every_quad_within_the_screen() {
    let mut app = headless();
    let entity = app.world_mut().spawn_empty().id();
    let odd = [f32::NAN, f32::INFINITY, -1e30, -5.0, 0.0, 0.4, 1.0, 500.0, 1e30];
    let mut seen = 0;
    for (value, role) in odd.into_iter().flat_map(|value| (0..5).map(move |role| (value, role))) {
        let or = |own, usual| if role == own { value } else { usual };
        app.insert_resource(HudScale(or(0, 1.0))).world_mut().entity_mut(entity).insert((
            HudText::new("Wé \0b").sized(or(1, 12.0)).wrapped(or(2, 50.0)).shadowed(),
            HudImage::solid(Color::WHITE).sized(or(1, 9.0), or(2, 9.0)),
            Menu::new(["a", ""]).sized(or(3, 12.0)),
            HudPlace::CENTER.offset(or(4, 0.0), 0.0),
        ));
        for own in boxes(&mut app) {
            assert!(own.min.cmpge(Vec2::ZERO).all() && own.max.cmple(vec2(480.0, 272.0)).all());
            seen += 1;
        }
    }
    assert!(seen > 200);
}

#[test]
fn a_font_that_is_cut_short_or_damaged_anywhere_is_refused_or_drawn() {
    let whole = square_font::bytes();
    let mut app = headless();
    app.world_mut().spawn(HudText::new("AA").with_font("square.ttf"));
    for at in 0..whole.len() {
        let code = FontFile::read(&whole[..at]).diagnostics[0].code;
        assert_eq!(code, if at < 4 { "bad-font" } else { "cut-short" });
        let mut damaged = whole.clone();
        damaged[at] ^= 0x7f;
        if let Some(font) = FontFile::read(&damaged).value {
            app.world_mut().resource_mut::<Library<FontFile>>().insert("square.ttf", font);
            assert!(boxes(&mut app).len() <= 2);
        }
    }
}
