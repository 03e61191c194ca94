import csv
import io
import json
import math
from pathlib import Path
from xml.etree import ElementTree

import pytest

from carom import experiments
from carom.cli.main import main

EVERY_KIND = str(Path(__file__).parents[1] / "fixtures/v1/every-kind.carom.json")
WALL = {"kind": "wall", "name": "wall", "start": [5, -9], "end": [5, 9]}
BALL = {"kind": "ball", "name": "ball", "position": [0, 0], "velocity": [4, 1], "radius": 1}
GAS = {"kind": "swarm", "name": "gas", "count": 3, "speed": 2, "region": [[-9, 0], [-8, 1]]}
BAT = {"kind": "paddle", "name": "bat", "position": [0, 9], "length": 1, "spin_deg": 30}


@pytest.fixture
def file(tmp_path):
    def write(*objects):
        path = tmp_path / "my scène.carom.json"
        path.write_text(json.dumps({"format": "carom", "version": 1, "objects": objects}))
        return str(path)

    return write


@pytest.fixture
def output(capsys):
    def run(*arguments):
        assert main(arguments) == 0
        out, err = capsys.readouterr()
        assert err == ""
        return out

    return run


def table(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


def test_the_state_after_a_bounce(file, output):
    state = json.loads(output("run", file(WALL, BALL, BAT), "--seconds", "2"))
    assert state["time"] == 2
    assert state["objects"]["ball"] == {"position": [0, 2], "velocity": [-4, 1]}
    assert state["objects"]["bat"]["angle_deg"] == pytest.approx(60)
    assert state["events"] == [{"time": 1, "kind": "bounce", "objects": ["ball", "wall"]}]


def test_the_state_of_every_kind(output):
    objects = json.loads(output("run", EVERY_KIND, "--seconds", "1"))["objects"]
    assert objects["a"] == {"components": [3, 4], "tail": [0, 0]}
    assert objects["twice"]["value"] == [6, 8]
    assert objects["dog"]["position"] == pytest.approx([-3.1, 5])
    assert objects["dog"]["velocity"] == pytest.approx([6, 0])
    assert [math.hypot(*v) for v in objects["gas"]["velocities"]] == pytest.approx([0.5] * 5)
    assert [len(position) for position in objects["gas"]["positions"]] == [2] * 5


def test_derived_angles_are_in_degrees_and_mistakes_are_told(file, output):
    expressions = {"turn": "angle((1, 0), (0, 2))", "sum": "1 + 2", "bad": "nothing + 1"}
    items = [{"kind": "derived", "name": k, "expression": v} for k, v in expressions.items()]
    objects = json.loads(output("run", file(*items)))["objects"]
    assert (objects["turn"], objects["sum"]) == ({"value_deg": 90}, {"value": 3})
    assert "nothing" in objects["bad"]["problem"]


def test_trajectories_follow_the_closed_form_to_the_very_end(file, output):
    rows = table(output("run", file(WALL, BALL), "--seconds", "1.6", "--csv", "--rate", "4"))
    assert [float(row["time"]) for row in rows] == [0, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 1.6]
    for row in rows:
        time = float(row["time"])
        assert (float(row["x"]), float(row["y"])) == pytest.approx((4 - 4 * abs(time - 1), time))
    assert len(table(output("run", file(BALL), "--seconds", "1.1", "--csv"))) == 67


def test_the_last_rows_of_the_csv_are_the_state(file, output):
    arguments = "run", file(GAS, BALL, BAT), "--seconds", "0.5"
    gas = json.loads(output(*arguments))["objects"]["gas"]
    rows = table(output(*arguments, "--csv", "--only", "gas", "--only", "bat"))
    assert {row["object"] for row in rows} == {"gas", "bat"}
    *particles, bat = rows[-4:]
    assert [row["particle"] for row in particles] == ["0", "1", "2"]
    assert [[float(row["x"]), float(row["y"])] for row in particles] == gas["positions"]
    assert [[float(row["vx"]), float(row["vy"])] for row in particles] == gas["velocities"]
    assert float(bat["angle_deg"]) == pytest.approx(15)


def test_names_stay_text_in_csv(file, output):
    plain = ['a, "b"', "two\nlines", "a;=1", "],[", "é"]
    formulas = ["=1+1", "+x", "-x", "@x", "\t=1", "\r=1"]
    items = [GAS | {"name": name, "count": 1} for name in plain + formulas]
    text = output("run", file(*items, GAS | {"count": 0}), "--csv")
    assert [row["object"] for row in table(text)] == plain + ["'" + name for name in formulas]
    assert '"a;=1"' in text


def test_the_picture_shows_the_moment_and_keeps_markup_as_text(output):
    start = output("run", EVERY_KIND, "--svg", "--size", "800", "500")
    picture = ElementTree.fromstring(start)
    assert picture.get("viewBox") == "0 0 800 500"
    assert "=1+1 <i>stays text</i>" in " ".join(picture.itertext())
    assert output("run", EVERY_KIND, "--svg", "--size", "800", "500", "--seconds", "1") != start


def test_every_experiment_is_listed_and_runs_by_its_slug(output):
    slugs = [line.split()[0] for line in output("experiments").splitlines()]
    assert slugs == experiments.slugs()
    assert "vectors" in slugs
    for slug in slugs:
        names = json.loads(output("run", slug, "--seconds", "0.1"))["objects"]
        assert list(names) == list(experiments.load(slug).by_name())


def test_a_scene_can_be_piped_in(file, output, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(Path(file(BALL)).read_bytes())))
    assert json.loads(output("run", "-", "--seconds", "1"))["objects"]["ball"]["position"] == [4, 1]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["vectrs"], 'Did you mean "vectors"?'),
        (["no/such.carom.json"], "no/such.carom.json: There is no such file"),
        ([__file__], "test_run.py: This is not a Carom scene"),
        ([str(Path(__file__).parent)], "cli"),
        *(([EVERY_KIND, f"--seconds={bad}"], "--seconds") for bad in ("-1", "nan", "1e7", "1,5")),
        ([EVERY_KIND, "--csv", "--svg"], "not allowed"),
        ([EVERY_KIND, "--csv", "--rate", "0"], "--rate"),
        ([EVERY_KIND, "--rate", "5"], "--rate goes with --csv"),
        ([EVERY_KIND, "--csv", "--only", "bal"], 'Did you mean "ball"?'),
    ],
)
def test_bad_input_is_one_line_and_status_2(arguments, words, capsys):
    assert main(["run", *arguments]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert words in err
