"""The characters' materials, which use more of the language than Blender's nodes can say."""

from pathlib import Path

_HERO = """\
// The glow of its own keeps the colours readable at night, and the second unit is a moonlit rim.
material "hero"
{
    pass
    {
        lighting on
        emissive 0.24 0.19 0.14
        ambient 0.55 0.55 0.55
        diffuse 0.6 0.6 0.6
        texture_unit { texture characters/hero.tex  colour_op modulate }
        texture_unit
        {
            texture characters/hero_rim.tex
            colour_op add  env_map spherical  addressing clamp
        }
    }
}

material "hero_light"
{
    pass { texture_unit { texture characters/hero.tex } }
}

material "hero_no_shadow"
{
    pass { alpha_test never 0 }
}

// A ball that is mapped by its normals shows the same soft disc from every side.
material "hero_halo"
{
    shadow_caster_material hero_no_shadow
    pass
    {
        diffuse 0.62 0.36 0.12
        scene_blend one one
        depth_write off
        fog_override true 0 0 0 20 60
        texture_unit
        {
            texture characters/halo.tex
            colour_op modulate  env_map spherical  addressing clamp
        }
    }
}
"""

_SHADE = """\
material "shade"
{
    pass
    {
        texture_unit { texture characters/shade.tex }
        texture_unit
        {
            texture characters/shade_rim.tex
            colour_op add  env_map spherical  addressing clamp
        }
    }
}

material "shade_face"
{
    pass { texture_unit { texture characters/shade.tex } }
}

material "shade_no_shadow"
{
    pass { alpha_test never 0 }
}

// Only the far side of the ball is drawn, so the shade stands dark against its own glow.
material "shade_aura"
{
    shadow_caster_material shade_no_shadow
    pass
    {
        diffuse 0.4 0.16 0.8
        scene_blend one one
        depth_write off
        cull_hardware anticlockwise
        fog_override true 0 0 0 20 60
        texture_unit
        {
            texture characters/halo.tex
            colour_op modulate  env_map spherical  addressing clamp
        }
    }
}
"""

_EFFECTS = """\
// The textures are warm and violet already, so white particles will do.
material "spark"
{
    pass
    {
        scene_blend src_alpha one
        depth_write off
        texture_unit { texture characters/spark.tex  addressing clamp }
    }
}

material "wisp"
{
    pass
    {
        scene_blend src_alpha one_minus_src_alpha
        depth_write off
        texture_unit { texture characters/wisp.tex  addressing clamp }
    }
}
"""


def write(folder: Path) -> None:
    """Replaces the plain ones that the add-on wrote."""
    for name, text in (("hero", _HERO), ("shade", _SHADE), ("effects", _EFFECTS)):
        (folder / f"{name}.material").write_text(text)
