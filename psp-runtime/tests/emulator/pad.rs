use crate::probe;

const BUTTONS: [(&str, &str); 12] = [
    ("cross", "South"),
    ("circle", "East"),
    ("square", "West"),
    ("triangle", "North"),
    ("l", "LeftTrigger"),
    ("r", "RightTrigger"),
    ("up", "DPadUp"),
    ("down", "DPadDown"),
    ("left", "DPadLeft"),
    ("right", "DPadRight"),
    ("start", "Start"),
    ("select", "Select"),
];

#[test]
fn every_button_and_each_way_of_the_stick_arrives_in_bevy() {
    let run = probe::run("pad", |mut emulator| {
        for (frame, (button, _)) in (30..).step_by(4).zip(BUTTONS) {
            emulator = emulator.press(button, frame..frame + 2);
        }
        for (frame, way) in (30..).step_by(8).zip(["up", "right", "down", "left"]) {
            emulator = emulator.press(&format!("stick-{way}"), frame..frame + 4);
        }
        emulator.frames(82)
    });
    let expected = BUTTONS.map(|(_, button)| [format!("+{button}"), format!("-{button}")]);
    assert_eq!(run.values("pad"), expected.as_flattened());
    assert_eq!(run.values("stick"), ["0 1", "0 0", "1 0", "0 0", "0 -1", "0 0", "-1 0", "0 0"]);
}
