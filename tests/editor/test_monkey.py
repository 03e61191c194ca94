"""Uses an editor at random, like a hurried person who starts one thing before ending another."""

import random
from contextlib import suppress
from math import inf

import pytest

from carom import Vec2, experiments
from carom.editor import commands, playback
from carom.editor.descriptions import results, summary
from carom.editor.editor import Editor
from carom.editor.gestures import Pointer
from carom.editor.palette import ENTRIES, place
from carom.editor.properties import Notation, rows_of
from carom.editor.sandbox import Sandbox
from carom.explain import overlay
from carom.explain.markup import Markup
from carom.explain.subjects import View, explain
from carom.keeping.link import Snapshot, pack, unpack
from carom.scene.codec import SceneError, decode, encode
from carom.scene.expressions import Mistake

NUMBERS = ["0", "0", "1", "-1", "2,5", "0.3", "90", "40", "1e-9", "1e-300", "1e6", "-1e6", "", "x"]
TEXTS = ["a", "a + b", "a / 0", "unit(a - a)", "ball.velocity", "1e300 * a", "pi", '<b>"', "", "é"]


class Monkey:
    def __init__(self, slug, seed):
        self.dice = random.Random(f"{slug} {seed}")
        self.sandbox = Sandbox(experiments.load(slug))
        self.editor = Editor(self.sandbox)
        self.markup = Markup()
        self.moves = [getattr(self, name) for name in dir(self) if name.startswith("do_")]
        self.moves += [self.do_drag, self.do_type, self.do_type, self.do_select, self.do_select]

    def step(self):
        """One move, which may be refused, and then all that a frame of the page works out."""
        sandbox = self.sandbox
        with suppress(SceneError, Mistake):
            self.dice.choice(self.moves)()
        sandbox.playback.advance(0.05)
        self.editor.hold()
        context = sandbox.context
        working = explain(View(context, 1 / sandbox.camera.scale), sandbox.selected, sandbox.event)
        if working:
            self.markup.fit(working)
            for step in range(len(working.steps)):
                self.markup.readings(working, step)
        self.editor.picture(over=[lambda pen: overlay.draw(working, pen, 0)] if working else [])
        results(context)
        for item in sandbox.state.objects.values():
            summary(item, context)
            for grip in self.editor.grips.of(item):
                assert grip.handle.value

    def check_nothing_is_lost(self):
        sandbox = self.sandbox
        assert decode(encode(sandbox.scene)) == sandbox.scene
        snapshot = Snapshot.of(sandbox.scene, sandbox.view, sandbox.timeline)
        opened = unpack(pack(snapshot))
        assert opened.scene == sandbox.scene
        replay = opened.timeline()
        replay.seek(opened.time)
        assert replay.state().objects == sandbox.state.objects

    def _pixel(self):
        """Often that of a handle, so that things get no length or land on each other."""
        camera, grips = self.sandbox.camera, self.editor.grips.shown(None)
        if grips and self.dice.random() < 0.6:
            pixel = camera.to_screen(self.dice.choice(grips).handle.position)
            if max(map(abs, pixel)) < 5000:
                return pixel
        return Vec2(self.dice.uniform(0, camera.width), self.dice.uniform(0, camera.height))

    def do_drag(self):
        shift = self.dice.random() < 0.15
        for phase in ["down", "move", "move", "up"][: self.dice.choice([2, 4, 4, 4])]:
            self.editor.pointer(Pointer(phase, self._pixel(), shift=shift))

    def do_stray_pointer_event(self):
        phase = self.dice.choice(["down", "move", "move", "up", "cancel", "leave"])
        self.editor.pointer(Pointer(phase, self._pixel(), self.dice.randrange(3), touch=True))

    def do_select(self):
        names = list(self.sandbox.state.objects)
        count = min(len(names), self.dice.choice([1, 1, 1, 2, 5]))
        self.sandbox.select(self.dice.sample(names, count))

    def do_type(self):
        dice, sandbox = self.dice, self.sandbox
        for item in sandbox.selected[:1]:
            notation = Notation(dice.random() < 0.3, dice.random() < 0.3)
            row = dice.choice(rows_of(item, notation, list(sandbox.scene.by_name())))
            control = dice.choice(row.controls)
            text = dice.choice(
                control.options or (NUMBERS if control.widget == "number" else TEXTS)
            )
            sandbox.edit({item.name: {row.field: control.read(text)}})
            sandbox.rescale_arrows()

    def do_rename(self):
        for name in self.sandbox.selection[:1]:
            commands.rename(self.sandbox, name, self.dice.choice(TEXTS))

    def do_add(self):
        entry = self.dice.choice(list(ENTRIES.values()))
        if self.dice.random() < 0.5:
            place(self.sandbox, entry)
        else:
            self.editor.carry_in(entry, Pointer("move", self._pixel()))

    def do_command(self):
        sandbox = self.sandbox
        self.dice.choice(
            [
                lambda: commands.delete(sandbox),
                lambda: commands.duplicate(sandbox),
                lambda: commands.paste(sandbox, commands.copy(sandbox)),
                lambda: commands.toggle(sandbox, self.dice.choice(["locked", "hidden"])),
                lambda: commands.transform(sandbox, turn_deg=15),
                lambda: commands.transform(sandbox, scale=self.dice.choice([0.8, 1.25])),
            ]
        )()

    def do_nudge(self):
        if grips := self.editor.grips.shown(None):
            self.editor.focus_on(*self.dice.choice(grips).id)
        commands.nudge(self.editor, self.dice.choice([Vec2(1, 0), Vec2(0, -1)]), far=True)
        self.editor.focus = None

    def do_preset(self):
        if presets := self.sandbox.scene.presets:
            commands.apply_preset(self.sandbox, self.dice.choice(presets))

    def do_history(self):
        self.editor.forget()
        self.dice.choice([self.sandbox.undo, self.sandbox.undo, self.sandbox.redo])()

    def do_seek(self):
        self.sandbox.event = None
        self.sandbox.playback.seek(self.dice.choice([0, 0.2, 0.5, 1.5]))

    def do_play(self):
        playback = self.sandbox.playback
        playback.playing, playback.goal = not playback.playing, None

    def do_jump(self):
        if event := self.sandbox.playback.jump(self.dice.random() < 0.7):
            self.sandbox.select([])
            self.sandbox.event = event

    def do_look(self):
        sandbox = self.sandbox
        factor = self.dice.choice([0, 0, 0, 1e-12, 0.1, 10, 1e12])
        sandbox.camera = sandbox.camera.zoomed(factor or 1, self._pixel())
        if not factor:
            sandbox.resize(*self.dice.choice([(960, 600), (390, 300), (1, 1), (960, 600)]), 1)
            sandbox.fit()


@pytest.mark.parametrize(
    "slug", ["vectors", "intercept", "missile", "paddle", "planes", "pong", "steering", "turret"]
)
def test_random_use_raises_nothing_and_loses_nothing(slug, monkeypatch):
    # Or else how far a frame gets would depend on the machine.
    monkeypatch.setattr(playback, "BUDGET", inf)
    monkeypatch.setattr(playback, "SEARCH_BUDGET", inf)
    monkey = Monkey(slug, seed=0)
    for _ in range(30):
        for _ in range(5):
            monkey.step()
        monkey.check_nothing_is_lost()
    assert monkey.sandbox.revision > 10
