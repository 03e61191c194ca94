import random

import pytest

from carom.keeping.shelf import PREFIX, Shelf, StoreError
from carom.math.vector import Vec2
from carom.scene.codec import SceneError
from carom.scene.document import Scene


class Memory(dict):
    """A browser's store, with room for so many characters."""

    room = 10**9

    def set(self, key, text):
        if sum(map(len, (self | {key: text}).values())) > self.room:
            raise StoreError("full")
        self[key] = text

    def remove(self, key):
        self.pop(key, None)

    def names(self):
        return list(self)


class Blocked:
    def __getattr__(self, name):
        raise StoreError("blocked")


def save(shelf, title):
    shelf.save(Scene(title=title), None)


def titles(shelf):
    return [entry.snapshot().scene.title for entry in shelf.entries()]


def reloaded(shared, own):
    shelf = Shelf(shared, own)
    shelf.resume(shelf.last_shown())
    return shelf


def test_edits_continue_one_entry_and_a_new_scene_starts_another():
    shared, own = Memory(other="not ours"), Memory()
    shelf = Shelf(shared, own)
    save(shelf, "a1")
    view = (Vec2(-1, -2), Vec2(3, 4))
    shelf.save(Scene(title="a2"), view)
    shelf = reloaded(shared, own)
    assert shelf.present.snapshot().view == view
    save(shelf, "a3")
    shelf.leave()
    assert shelf.last_shown() is None
    save(shelf, "b")
    assert titles(shelf) == ["b", "a3"]


def test_the_same_scene_opened_twice_is_one_entry():
    shelf = Shelf(Memory(), Memory())
    for title in ("a", "b", "a"):
        shelf.leave()
        save(shelf, title)
    assert titles(shelf) == ["a", "b"]


@pytest.mark.parametrize("then", ["edits", "is told", "reloads"])
def test_a_duplicated_tab_does_not_cost_the_first_its_work(then):
    shared, own = Memory(), Memory()
    first = Shelf(shared, own)
    save(first, "first")
    save(reloaded(shared, Memory(own)), "second")
    if then == "edits":
        save(first, "first")
    elif then == "is told":
        first.defend()
    else:
        first = reloaded(shared, own)
    assert first.present.title == "first"
    assert sorted(titles(first)) == ["first", "second"]


def test_a_full_store_evicts_nothing_and_deleting_makes_room():
    shared, own = Memory(), Memory()
    shelf = Shelf(shared, own)
    save(shelf, "old scene")
    old = shelf.present
    shared.room = len(shared[old.key]) + 20
    shelf.leave()
    for title in ("new1", "new2"):
        with pytest.raises(StoreError, match="full"):
            save(shelf, title)
    assert Shelf(shared, own).last_shown().title == "new2"
    shelf.leave()
    assert (titles(shelf), list(shared)) == (["new2", "old scene"], [old.key])
    shelf.delete(old.key)
    assert (titles(Shelf(shared, Memory())), shelf.unstored) == (["new2"], {})
    shared.room *= 2
    shelf.restore(old)
    assert titles(shelf) == ["new2", "old scene"]


def test_a_blocked_store_leaves_the_work_in_memory():
    shelf = Shelf(Blocked(), Blocked())
    for title in ("a", "b"):
        shelf.leave()
        with pytest.raises(StoreError, match="blocked"):
            save(shelf, title)
    assert titles(shelf) == ["b", "a"]
    assert shelf.last_shown() is None


def test_a_damaged_entry_is_listed_and_left_alone():
    shared = Memory({PREFIX + "x": '{"key": 3'})
    shelf = Shelf(shared, Memory())
    save(shelf, "a")
    good, damaged = shelf.entries()
    assert (good.title, damaged.title) == ("a", "Damaged scene")
    with pytest.raises(SceneError):
        damaged.snapshot()


@pytest.mark.parametrize("seed", range(10))
def test_whatever_tabs_do_each_finds_its_scene_on_the_shelf(seed):
    chance, shared = random.Random(seed), Memory()
    owns = [Memory()]
    tabs = [Shelf(shared, owns[0])]
    save(tabs[0], "0")
    shown = ["0"]
    for step in range(1, 60):
        at = chance.randrange(len(tabs))
        match chance.choice(["edit", "edit", "new", "recent", "reload", "duplicate"]):
            case "edit" | "new" as action:
                if action == "new":
                    tabs[at].leave()
                shown[at] = str(step)
                save(tabs[at], shown[at])
            case "recent":
                entry = chance.choice(tabs[at].entries())
                tabs[at].resume(entry)
                shown[at] = entry.title
            case "reload":
                tabs[at] = reloaded(shared, owns[at])
            case "duplicate":
                owns.append(Memory(owns[at]))
                tabs.append(reloaded(shared, owns[-1]))
                shown.append(shown[at])
        for tab in tabs:
            tab.defend()
        assert [tab.present.title for tab in tabs] == shown
        assert set(shown) <= {entry.title for entry in tabs[0].entries()}
