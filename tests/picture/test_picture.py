import io
import random
from base64 import b64decode
from itertools import combinations
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from PIL import Image
from pytest import approx

from carom import Vec2, experiments
from carom.picture.camera import Camera
from carom.picture.colours import PALETTE
from carom.picture.compose import Composer, picture_of
from carom.picture.context import Context
from carom.picture.framing import framed
from carom.picture.labels import LabelLayout
from carom.picture.pen import Label, Pen, Sheet
from carom.picture.svg import to_svg
from carom.scene.document import Scene
from carom.scene.kinds import Note, Swarm, Vector, Wall
from carom.sim.timeline import Timeline

SVG = "{http://www.w3.org/2000/svg}"


def texts(scene, camera):
    root = ElementTree.fromstring(to_svg(picture_of(Timeline(scene).state(), camera)))
    return [element.text for element in root.iter(f"{SVG}text")]


def test_the_camera_has_y_up_and_zooms_about_the_pointer():
    camera = Camera(Vec2(1, 2), 10, 200, 100)
    assert camera.to_screen((2, 3)) == (110, 40)
    assert camera.zoomed(3, (30, 70)).to_world((30, 70)) == approx(camera.to_world((30, 70)))


@pytest.mark.parametrize("slug", experiments.slugs())
@pytest.mark.parametrize("size", [(390, 600), (930, 790)])
def test_every_experiment_makes_a_well_formed_picture(slug, size):
    scene = experiments.load(slug)
    camera = framed(scene, Camera(width=size[0], height=size[1]))
    assert not [text for text in texts(scene, camera) if "nan" in text.split() or "-0.00" in text]


def test_markup_in_names_and_notes_stays_text():
    nasty = "</text><script>&\x00"
    objects = (
        Vector(name=nasty, components=Vec2(1, 1)),
        Note(name="note", position=Vec2(0, 0), text=nasty),
    )
    shown = texts(Scene(objects=objects), Camera())
    assert sum("</text><script>&" in text for text in shown) == 2


def test_only_what_changed_is_drawn_again_even_after_a_pan():
    walls = [Wall(name=name, start=Vec2(0, 0), end=Vec2(1, 1)) for name in "ab"]
    composer = Composer()
    first = composer.compose(Camera(), Context(Timeline(Scene(objects=tuple(walls))).state()))
    walls[1] = replace(walls[1], end=Vec2(2, 2))
    state = Timeline(Scene(objects=tuple(walls))).state()
    second = composer.compose(Camera().panned((30, 0)), Context(state))
    assert [a is b for a, b in zip(first.layers[2:4], second.layers[2:4], strict=True)] == [
        True,
        False,
    ]
    assert second.shift[0] - first.shift[0] == approx(30)


def test_a_swarm_is_drawn_again_only_if_time_or_a_wall_in_its_region_moves():
    gas = Swarm(name="gas", region=(Vec2(0, 0), Vec2(2, 2)), count=200, speed=1, radius=0.2)
    composer = Composer()

    def layer(x, time=0):
        wall = Wall(name="wall", start=Vec2(x, -9), end=Vec2(x, 9))
        timeline = Timeline(Scene(objects=(gas, wall)))
        timeline.seek(time)
        return composer.compose(Camera(), Context(timeline.state())).layers[2]

    assert layer(5) is layer(4)
    for x in (1, 2.1, 0.5):
        assert abs(layer(x).marks[0].data[0] / Camera().scale - x).min() >= 0.2 - 1e-6
    before, after = (layer(5, time).marks[0].data for time in (0, 0.1))
    assert (before != after).any()


def test_labels_stay_clear_of_each_other_and_of_the_edges():
    dice = random.Random(1)
    labels = [
        ("", Label(dice.uniform(0, 400), dice.uniform(0, 300), "a = 1.00", "ink", (1, 0), 8, False))
        for _ in range(25)
    ]
    placed = LabelLayout((0, 0), (400, 300)).place(labels, [])
    assert len(placed) == 25
    assert all(p.left > 0 and p.top > 0 and p.right < 400 and p.bottom < 300 for p in placed)
    for a, b in combinations(placed, 2):
        assert (
            a.right <= b.left or b.right <= a.left or a.bottom <= b.top + 1 or b.bottom <= a.top + 1
        )


def test_a_line_far_longer_than_the_view_is_cut_without_bending():
    pen = Pen(Sheet(0, 0, 1000))
    pen.line((-1e6, -5e5), (1e6, 5e5), "ink", dash=4)
    assert pen.marks[0].data == ["M", approx((-8192, 4096)), approx((8192, -4096))]


def test_a_raster_is_a_true_png():
    cells = bytes(range(24))
    picture = Composer().compose(
        Camera(),
        Context(Timeline(Scene()).state()),
        under=[lambda pen: pen.raster(cells, 3, ((0, 0), (3, 2)))],
    )
    (image,) = ElementTree.fromstring(to_svg(picture)).iter(f"{SVG}image")
    decoded = Image.open(io.BytesIO(b64decode(image.get("href").split(",")[1])))
    assert (decoded.size, decoded.tobytes()) == ((3, 2), cells)


@pytest.mark.parametrize("side", [0, 1], ids=["light", "dark"])
def test_every_colour_of_text_meets_the_contrast_guideline(side):
    def luminance(name):
        channels = [value / 255 for value in bytes.fromhex(PALETTE[name][side][1:])]
        r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05

    for name in PALETTE.keys() - {"paper", "grid", "fine-grid"}:
        low, high = sorted([luminance(name), luminance("paper")])
        assert high / low >= 4.5, name
