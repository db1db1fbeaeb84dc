use bevy_chrysalis::prelude::shapes;

use crate::project::Project;

#[test]
fn check_gives_the_budgets_of_a_level_and_names_each_pass_that_is_not_exact() {
    let project = Project::new();
    project.mesh("ball", &shapes::sphere("", 1.0, 101));
    let triangles = shapes::sphere("", 1.0, 101).list_indices().len() / 3;
    project.texture("big", 512, |at| [at.x, at.y, (at.x * 37.0).fract(), 1.0]);
    project.texture("other", 512, |at| [at.y, at.x, (at.y * 37.0).fract(), 1.0]);
    let two = "texture_unit { texture big.tex }\n texture_unit { texture other.tex }";
    project.write(
        "assets/materials.material",
        format!(
            "material backdrop {{ pass {{ {two} }}\n pass {{ scene_blend src_alpha one {two} }} }}"
        ),
    );
    project.write("assets/a.level", "node { entity { mesh ball.mesh } entity { mesh ball.mesh } }");

    let outcome = project.run("check assets/a.level --target psp");
    let outcome = outcome.expect(
        0,
        &["pass 2 of `backdrop`", "materials.material:4", "blended", "psp-vram", "psp-triangles"],
    );
    assert!(!outcome.stderr.contains("pass 1") && !outcome.stderr.contains("over-budget"));
    let row = |name| {
        outcome
            .stdout
            .lines()
            .map(str::split_whitespace)
            .find_map(|mut words| (words.next()? == name).then(|| words.next())?)
    };
    // Two entities, each drawn three times. Two textures of 16 bits, with a third more for their mip levels.
    assert_eq!(row("triangles"), Some(&*(6 * triangles).to_string()));
    assert_eq!(row("VRAM"), Some("1.40"));
    assert!(
        (1.5..1.7).contains(&row("RAM").unwrap().parse::<f32>().unwrap()),
        "{}",
        outcome.stdout
    );
}

#[test]
fn a_mirrored_texture_counts_with_its_copy() {
    let project = Project::new();
    project.texture("art/two", 256, |at| [at.y, at.x, (at.y * 37.0).fract(), 1.0]);
    project.write(
        "assets/props/card.material",
        "material paint { pass { texture_unit { texture art/two.tex addressing mirror } } }",
    );
    let said = project.run("check assets/props/card.mesh --target psp").expect(0, &[]).stdout;
    assert!(said.contains("0.70 MB of 0.70 MB") && said.contains("0.87 MB of"), "{said}");
}
