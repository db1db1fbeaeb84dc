"""The materials of both levels.

Light is baked into the vertices. In the garden the PSP shows just that, while the desktop lights it
again, for sharp shadows. The hall is lit on both, so that its hearth can brighten it.
"""

from pathlib import Path

from .text import block, write

_FOG = "fog_override true 0.13 0.2 0.4 11 75"
_LIT = ("lighting on", "ambient vertexcolour", "diffuse vertexcolour")
_CUT_OUT = ("alpha_test greater 0.45", "cull_hardware none")
_ADDING = ("scene_blend src_alpha one", "depth_write off", "cull_hardware none")
_BLENDING = ("scene_blend src_alpha one_minus_src_alpha", "depth_write off", "cull_hardware none")
_CLAMP = "addressing clamp"
_SURFACES = ("bark", "hedge", "masonry", "plaster", "shingles", "wood")


def _texture(name: str, *lines: str, folder: str = "garden") -> str:
    path = f'texture "{folder}/{name}.tex"'
    return block("texture_unit", path, "filtering linear linear linear", *lines)


def _material(name: str, *lines: str) -> str:
    return block(f"material {name}", block("pass", *lines))


def _outdoors(name: str, *lines: str) -> str:
    lit = block(
        f"material {name} : baked_{name}", f"alternative psp baked_{name}", block("pass", *_LIT)
    )
    return _material(f"baked_{name}", _FOG, *lines) + "\n\n" + lit


def _ground(name: str) -> str:
    """Unlit, so that shadows darken all of it. On the desktop, a second pass adds lamplight."""
    lamplight = block(
        "pass",
        "lighting on  ambient 0 0 0  diffuse 0.42 0.28 0.05",
        "scene_blend one one  depth_write off",
        "fog_override true 0 0 0 11 75",
        _texture(name, "colour_op modulate"),
    )
    head = f"material {name} : baked_{name}"
    lit = block(head, f"alternative psp baked_{name}", block("pass"), lamplight)
    return _material(f"baked_{name}", _FOG, _texture(name)) + "\n\n" + lit


def _floor(name: str, texture: str, folder: str) -> str:
    """As `_ground`, but the PSP lights it in one pass."""
    unit = _texture(texture, "colour_op modulate", folder=folder)
    baked = block("pass", "diffuse 0.8 0.8 0.88", unit)
    adding = "scene_blend one one  depth_write off"
    firelight = block("pass", "lighting on  ambient 0 0 0  diffuse 0.55 0.5 0.42", adding, unit)
    both = block(f"material hall_{name}", f"alternative psp plain_{name}", baked, firelight)
    return _material(f"plain_{name}", *_LIT, unit) + "\n\n" + both


def _water() -> str:
    """Drifting blue, and over it glints that drift another way."""
    deep = block("pass", _FOG, _texture("water", "scroll_anim 0.03 0.02"))
    drift = _texture("glints", "scale 1.7 1.7", "scroll_anim -0.05 0.04")
    return block("material water", deep, block("pass", *_ADDING, "diffuse 1 1 1 0.6", drift))


def make(assets: Path) -> None:
    write(
        assets / "world.material",
        "The garden and the hall. Their light is baked into the vertices.",
        _ground("cobbles"),
        _ground("grass"),
        *(_outdoors(name, _texture(name)) for name in _SURFACES),
        *(_outdoors(name, *_CUT_OUT, _texture(name, _CLAMP)) for name in ("plants", "banner")),
        *(
            _material(f"hall_{name}", *_LIT, _texture(name))
            for name in ("cobbles", "masonry", "plaster", "wood")
        ),
        *(
            _material(f"hall_{name}", *_LIT, *_CUT_OUT, _texture(name, _CLAMP))
            for name in ("plants", "banner")
        ),
        _material("hall_books", *_LIT, _texture("books", folder="house")),
        _floor("floor", "wood", "garden"),
        _floor("rug", "rug", "house"),
        _water(),
        _material("falling_water", *_ADDING, _texture("streaks", "scroll_anim 0 0.9")),
        _material("glass", "emissive 0.5 0.5 0.5", _texture("glass", _CLAMP)),
        _material("ember", "emissive 0.8 0.8 0.8"),
        _material("sky"),
        _material("moon", *_BLENDING, _texture("moon", _CLAMP)),
        _material("cloud", *_BLENDING, _texture("cloud", _CLAMP)),
        _material("smoke", *_BLENDING, _texture("glow", _CLAMP)),
        _material("glow", *_ADDING, _texture("glow", _CLAMP)),
        _material("flame", *_ADDING, "emissive 0.6 0.6 0.6", _texture("flame", _CLAMP)),
        _material("moonbeam", *_ADDING),
    )
