//! Hearts, embers and a line of text.

use alloc::format;

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

use crate::{Run, Screen, Step};

pub const GOLD: Color = Color::srgb(1.0, 0.84, 0.5);
pub const PALE: Color = Color::srgb(0.88, 0.9, 1.0);
pub const GLOW: &str = "hud/glow.tex";
const HEART: &str = "hud/heart.tex";
const NO_HEART: &str = "hud/heart_empty.tex";
/// How long a line stays.
const SECONDS: f32 = 4.5;

/// Shows a line at the foot of the screen.
#[derive(Message)]
pub struct Say(pub &'static str);

/// A part of the HUD of play. They are made once, so that their pictures stay loaded.
#[derive(Component)]
enum Part {
    Heart(usize),
    Count,
    Other,
}

#[derive(Component, Default)]
struct Line {
    left: f32,
}

#[derive(Resource)]
struct Kept(#[expect(dead_code, reason = "holding it is its job")] AssetKey<Texture>);

pub fn plugin(app: &mut App) {
    app.add_message::<Say>()
        .add_systems(Startup, spawn)
        .add_systems(Update, (tally, say).in_set(Step::Show));
}

/// A patch of night behind text, to set it off from the picture.
pub fn shadow(width: f32, height: f32) -> HudImage {
    HudImage::new(GLOW).sized(width, height).colored(Color::srgba(0.01, 0.01, 0.05, 0.8))
}

fn spawn(mut commands: Commands, mut textures: ResMut<Library<Texture>>) {
    commands.insert_resource(Kept(textures.load(GLOW)));
    for heart in 0..Run::HEARTS {
        let place = HudPlace::TOP_LEFT.offset(9.0 + 21.0 * heart as f32, 8.0);
        commands.spawn((Part::Other, HudImage::new(NO_HEART).sized(20.0, 20.0), place, Hidden));
        commands.spawn((
            Part::Heart(heart),
            HudImage::new(HEART).sized(20.0, 20.0),
            place.layer(1),
            Hidden,
        ));
    }
    let corner = HudPlace::TOP_RIGHT;
    commands.spawn((
        Part::Other,
        HudImage::new("hud/ember.tex").sized(24.0, 24.0),
        corner.offset(-8.0, 5.0),
        Hidden,
    ));
    commands.spawn((
        Part::Count,
        HudText::new("").sized(16.0).colored(GOLD).shadowed(),
        corner.offset(-35.0, 9.0),
        Hidden,
    ));
    let line = HudText::new("").sized(13.0).shadowed();
    commands.spawn((Line::default(), line, HudPlace::BOTTOM.offset(0.0, -16.0)));
}

fn tally(
    mut commands: Commands,
    mut parts: Query<(Entity, &Part, Option<&mut HudText>)>,
    (run, screen): (Res<Run>, Res<State<Screen>>),
    mut shown: Local<Option<([usize; 3], bool)>>,
) {
    let playing = *screen == Screen::Play;
    let now = Some(([run.gathered, run.embers, run.hearts], playing));
    if core::mem::replace(&mut *shown, now) == now {
        return;
    }
    for (entity, part, text) in &mut parts {
        match playing && !matches!(*part, Part::Heart(heart) if heart >= run.hearts) {
            true => commands.entity(entity).remove::<Hidden>(),
            false => commands.entity(entity).insert(Hidden),
        };
        if let Some(mut text) = text {
            text.text = format!("{} / {}", run.gathered, run.embers);
        }
    }
}

fn say(
    mut said: MessageReader<Say>,
    line: Single<(&mut Line, &mut HudText)>,
    (time, screen): (Res<Time>, Res<State<Screen>>),
) {
    let (mut line, mut text) = line.into_inner();
    if let Some(&Say(words)) = said.read().last() {
        (line.left, text.text) = (SECONDS, words.into());
    } else if line.left > 0.0 {
        line.left = if *screen == Screen::Play { line.left - time.delta_secs() } else { 0.0 };
        text.color = PALE.with_alpha(ease(0.0, 1.0, 2.0 * line.left));
    }
}
