//! One clean file of each format, which uses every keyword.

pub const MATERIAL: &str = r#"// Café tiles
material "café"
{
    pass
    {
        lighting on
        ambient vertexcolour
        diffuse 1.0 0.5 0.25 1.0
        emissive 0.0 0.125 0.0 1.0
        specular 1.0 1.0 1.0 1.0 24.0
        fog_override true 0.5 0.5 0.5 10.0 50.0
        alpha_test greater 0.5
        alpha_to_coverage on
        cull_hardware none
        roughness 0.5
        metallic 0.0
        texture_unit
        {
            texture "art/tiles.tex"
            colour_op modulate colour
            filtering point point none
            addressing clamp mirror
            scroll -0.5 0.25
            scale 2.0 3.0
        }
    }
    /* The shine. */
    pass
    {
        scene_blend dest_colour fix 0.5 0.5 1.0
        blend_equation subtract
        depth_check off
        depth_write off
        gpu_program "shine"
        texture_unit
        {
            cubic_texture "sky.tex"
            env_map reflection
        }
    }
}
"#;

pub const SKELETON: &str = r#"skeleton
{
    num_bones 2
    bone "épaule"
    {
        index 0
        parent -1
        local_matrix 1.0 0.0 0.0 0.5 0.0 1.0 0.0 2.0 0.0 0.0 1.0 3.0 0.0 0.0 0.0 1.0
        inv_model_matrix 1.0 0.0 0.0 -0.5 0.0 1.0 0.0 -2.0 0.0 0.0 1.0 -3.0 0.0 0.0 0.0 1.0
    }
    bone "hand" { index 1 parent 0 }
}
animation "wave"
{
    length 2.0
    num_keyframes 2
    track "épaule" { index 0 key { time 0.0 } key { time 0.5 } }
    track "hand"
    {
        index 1
        key
        {
            time 0.0
            local_matrix 0.0 -1.0 0.0 0.0 1.0 0.0 0.0 0.0 0.0 0.0 1.0 0.0 0.0 0.0 0.0 1.0
        }
        key { time 2.0 }
    }
}
"#;

pub const LEVEL: &str = r#"world_settings
{
    shadow_technique texture
    shadow_colour "0xff404040"
    ambient 0.25 0.25 0.5
    background "0x554433"
}
materials { "art/town.material" "more.material" }
node "entrée"
{
    position 1.0 -2.0 0.5
    orientation 0.0 1.0 0.0 0.0
    scale 2.0 2.0 2.0
    node
    {
        entity
        {
            material "stone"
            submesh 1 { material "moss" visible false }
            animation "wave" { enable true loop true weight 0.5 }
            mesh "art/statue.mesh"
            cast_shadows true
            receives_shadows true
            cull_frustum false
        }
    }
}
light "lamp"
{
    type spot
    position 0.0 5.0 0.0
    direction 0.0 -1.0 0.0
    diffuse "0x0080ff"
    specular 0.5 0.5 0.5
    attenuation 20.0 1.0 0.5 0.25
    cone 60.0 2.0
    cast_shadows true
}
camera "door" { position 0.0 1.0 5.0 look_at 0.0 1.0 0.0 fov 60.0 near 0.5 far 50.0 }
camera { direction 0.0 -1.0 0.0 orthographic 10.0 }
collision { "art/ground.mesh" }
game { spawn_point 0.0 1.0 0.0 spawn_velocity 0.0 0.0 -1.0 }
"#;
