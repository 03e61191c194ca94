from pathlib import Path

import pytest
from msgspec.structs import asdict, replace

from carom import Vec2, experiments
from carom.editor.sandbox import Sandbox
from carom.keeping.shelf import StoreError
from carom.play.challenges.attempt import Attempt
from carom.play.challenges.progress import Progress, Standing, fingerprint
from carom.scene import edits
from carom.scene.codec import SceneError, decode
from carom.scene.kinds import Vector
from carom.sim.inputs import Put


class Store(dict):
    set = dict.__setitem__


class FullStore(Store):
    def set(self, key, text):
        raise StoreError("This browser's storage is full.")


def begin(slug, store):
    sandbox = Sandbox(experiments.load(slug))
    return sandbox, Attempt(sandbox, sandbox.scene.challenge, Progress(store))


def run(sandbox, attempt):
    for _ in range(1000):
        sandbox.playback.advance(0.05)
        attempt.follow()
        attempt.work()
        if not (attempt.running or sandbox.playback.busy):
            return attempt.verdict
    raise AssertionError("The try never ended.")


def test_a_miss_rewinds_and_a_hit_stays_on_show_and_is_remembered():
    store = Store()
    sandbox, attempt = begin("challenge-bank", store)
    attempt.check()
    assert not run(sandbox, attempt).solved
    assert sandbox.timeline.time == 0
    sandbox.edit({"ball": {"velocity": (3.5, -4)}})
    attempt.check()
    assert run(sandbox, attempt).solved
    assert sandbox.state.objects["ball"].position.x >= 4.2 - 1e-9
    assert begin("challenge-bank", store)[1].standing == Standing(tries=2, solved=True)
    assert begin("challenge-sum", store)[1].standing == Standing()


def test_only_what_is_allowed_can_be_changed():
    sandbox, _ = begin("challenge-bank", Store())
    with pytest.raises(SceneError):
        sandbox.edit({"ball": {"position": (5, 1)}})


def test_input_during_play_cannot_win():
    sandbox, attempt = begin("challenge-bank", Store())
    sandbox.playback.playing = True
    sandbox.playback.advance(0.1)
    placed = replace(sandbox.state.objects["ball"], position=Vec2(4, 1))
    sandbox.timeline.record(Put(time=sandbox.timeline.time, item=placed))
    assert not run(sandbox, attempt).solved


def test_an_edit_during_a_try_calls_it_off():
    sandbox, attempt = begin("challenge-bank", Store())
    attempt.check()
    sandbox.playback.advance(0.1)
    sandbox.edit({"ball": {"velocity": (3.5, -4)}})
    assert run(sandbox, attempt) is None
    assert (sandbox.timeline.time, attempt.standing) == (0, Standing())


def test_the_answer_is_hidden_until_it_is_found_and_a_typo_is_no_try():
    sandbox, attempt = begin("challenge-dot", Store())
    for text in ("", "four"):
        attempt.typed[0] = text
        attempt.check()
        assert run(sandbox, attempt) is None
        assert attempt.notice
    assert sandbox.concealed == ("product",)
    attempt.typed[0] = "6 − 2"
    attempt.check()
    assert run(sandbox, attempt).solved
    assert (sandbox.concealed, attempt.standing.tries) == ((), 1)


def test_a_full_store_is_reported_and_a_damaged_one_is_ignored():
    key = fingerprint(experiments.load("challenge-sum"))
    sandbox, attempt = begin("challenge-sum", FullStore({f"carom:challenge:{key}": "[1,"}))
    attempt.check()
    run(sandbox, attempt)
    assert attempt.standing == Standing(tries=1)
    assert "full" in attempt.notice


def test_a_challenge_is_known_by_what_the_solver_cannot_change():
    scene = experiments.load("challenge-sum")
    tried, other = (edits.changed(scene, {n: {"components": (1, 1)}}) for n in ("guess", "a"))
    assert fingerprint(scene) == fingerprint(tried) != fingerprint(other)


def test_progress_outlasts_a_release_that_adds_a_field_with_a_default():
    class LaterVector(Vector, frozen=True, kw_only=True, tag="vector"):
        dashed: bool = False

    def later(scene, **added):
        objects = [
            LaterVector(**asdict(item), **added) if isinstance(item, Vector) else item
            for item in scene.objects
        ]
        return replace(scene, objects=tuple(objects))

    scene = experiments.load("challenge-sum")
    assert fingerprint(later(scene)) == fingerprint(scene) != fingerprint(later(scene, dashed=True))


def test_the_key_under_which_browsers_hold_progress_does_not_change():
    frozen = Path(__file__).parents[1] / "fixtures/v1/challenge.carom.json"
    assert fingerprint(decode(frozen.read_bytes())) == "f64e3d3c"
