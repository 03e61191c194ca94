from pathlib import Path
from xml.etree import ElementTree

from msgspec.structs import replace

from carom import experiments
from carom.experiments.cards import card, challenge_after, thumbnail
from carom.scene import edits


def test_the_sections_list_exactly_the_scene_files():
    files = Path(experiments.__file__).parent.glob("*.carom.json")
    listed = [slug for section in experiments.SECTIONS.values() for slug in section]
    assert sorted(listed) == sorted(file.name.split(".")[0] for file in files)


def test_each_thumbnail_is_a_picture_of_its_own():
    pictures = [thumbnail(card(slug).scene) for slug in experiments.slugs()]
    assert len(set(pictures)) == len(pictures)
    assert all(len(ElementTree.fromstring(svg).findall(".//path")) > 1 for svg in pictures)


def test_a_thumbnail_does_not_give_the_answer_away():
    scene = card("challenge-sum").scene
    assert thumbnail(scene) == thumbnail(edits.removed(scene, ["sum"]))
    assert thumbnail(scene) != thumbnail(replace(scene, challenge=None))


def test_challenges_follow_one_another_to_the_last():
    first, second, *_, last = experiments.SECTIONS["Challenges"]
    assert challenge_after(card(first).key) == second
    assert challenge_after(card(last).key) is None
