import random
from math import cos

import pytest
from msgspec.structs import replace

from carom import Vec2, bounce, experiments
from carom.editor.sandbox import Sandbox
from carom.play.pong import referee
from carom.play.pong.court import LEFT, MOST_TILT_DEG, RIGHT, TICKS, CourtError, court_of
from carom.play.pong.match import Match
from carom.play.pong.players import SKILLS, Computer, Person
from carom.play.pong.session import Session
from carom.scene import edits
from carom.scene.kinds.bodies import Wall
from carom.sim.inputs import Remove
from carom.sim.timeline import Timeline

PONG = experiments.load("pong")


def match_of(left=None, right=None, scene=PONG, winning_score=99):
    court = court_of(scene)
    players = [
        Computer(court, side, SKILLS[skill]) if skill else Person(court)
        for side, skill in enumerate((left, right))
    ]
    return Match(Timeline(scene), court, players, winning_score)


def ball_of(match):
    return match.timeline.state().objects["ball"]


@pytest.mark.parametrize(("weaker", "stronger"), [("easy", "normal"), ("normal", "hard")])
def test_the_harder_computer_wins_and_the_match_ends(weaker, stronger):
    match = match_of(weaker, stronger, winning_score=5)
    match.play(600)
    assert match.winner == RIGHT
    assert match.moment.score[RIGHT] == 5
    assert match.timeline.time - match.moment.time <= 1 / TICKS


def test_even_the_hard_computer_misses_but_only_after_long_rallies():
    match = match_of("hard", "hard")
    match.play(200)
    strokes = [e for e in match.timeline.events(0, 200) if e.objects[1] in ("blue", "orange")]
    assert 10 < len(strokes) / sum(match.moment.score) < 100


def test_wild_play_never_stalls_speeds_away_or_loses_the_ball():
    match, chance = match_of(), random.Random(5)
    serve = ball_of(match).velocity.length
    for tick in range(1, 120 * TICKS):
        for person in match.players:
            if chance.random() < 0.2:
                person.y = ball_of(match).position.y + chance.uniform(-2.5, 2.5)
                person.tilt = chance.choice((-1, 0, 1))
        match.play(tick / TICKS)
        ball = ball_of(match)
        assert match.court.holds(ball.position)
        assert match.timeline.time - match.moment.time < 6
        assert abs(match.timeline.state().objects["blue"].angle_deg - 90) <= MOST_TILT_DEG + 1e-9
        if speed := ball.velocity.length:
            assert serve - 1e-6 < speed < serve * referee.FASTEST + 1e-6
            assert abs(ball.velocity.x) > speed * cos(referee.STEEPEST) - 1e-6
    assert sum(match.moment.score) > 5


def test_a_match_is_the_same_at_any_frame_rate_and_replays_from_its_input():
    matches = []
    for rate in (0.1, 30, 144):
        matches.append(match := match_of("easy", "hard"))
        for frame in range(1, round(20 * rate) + 1):
            match.play(frame / rate)
    replay = Match(Timeline(PONG, match.timeline.inputs), match.court, (), 99)
    replay.timeline.seek(20)
    for other in (*matches[:2], replay):
        assert other.timeline.state().objects == match.timeline.state().objects
        assert other.moment == match.moment


def test_rewinding_takes_a_goal_back_and_it_can_be_saved():
    match = match_of(None, "hard")
    match.players[LEFT].slide = 1
    while not match.moment.is_goal:
        match.play(match.timeline.time + 0.1)
    goal = match.moment
    assert goal.score == (0, 1)
    match.timeline.seek(goal.time - 1.5)
    assert match.moment.score == (0, 0)
    match.timeline.seek(goal.time)
    assert match.moment.score == (0, 1)
    match.timeline.seek(goal.time - 1.5)
    while match.timeline.time < goal.time + 0.5:
        match.players[LEFT].y = ball_of(match).position.y
        match.play(match.timeline.time + 0.02)
    assert (match.moment.score, match.moment.side) == ((0, 0), LEFT)


def test_the_sandbox_stops_at_the_winning_goal_and_replays_to_the_same_end():
    sandbox = Sandbox(replace(PONG, game=replace(PONG.game, winning_score=1)))
    session, playback = Session(sandbox), sandbox.playback
    ends = []
    for _ in range(2):
        playback.seek(0)
        playback.playing = True
        while playback.playing:
            playback.advance(0.07)
        ends.append((session.match.moment, len(sandbox.timeline.inputs)))
    assert ends[0] == ends[1]
    assert not session.wants_rematch
    playback.playing = True
    playback.advance(0.07)
    assert session.wants_rematch


def test_a_tilted_paddle_turns_the_ball_by_twice_its_tilt():
    scene = edits.changed(PONG, {"ball": {"velocity": (-10, 0)}})
    match = match_of(scene=scene)
    match.players[LEFT].tilt = 0.5
    match.play(1.2)
    impact = match.last_bounce(1.2).impact
    assert impact.outgoing.isclose((5 * 3**0.5, 5))
    assert impact.outgoing.isclose(bounce(impact.incoming, impact.normal))


def test_play_can_go_on_from_a_moment_at_which_a_paddle_was_deleted():
    match = match_of(None, "hard")
    match.timeline.record(Remove(time=0, name="orange"))
    match.play(1.5)
    assert match.moment.side == RIGHT


def test_a_ball_that_is_walled_in_is_served_again():
    walls = [Wall(name=f"w{x}", start=Vec2(x, -7), end=Vec2(x, 7)) for x in (-3, 3)]
    match = match_of(scene=edits.added(PONG, walls))
    match.play(referee.patience(match.court) + 1 / TICKS)
    assert match.timeline.inputs[-1].item.position == Vec2(0, 0)


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (edits.removed(PONG, ["orange"]), "lost its right paddle"),
        (edits.changed(PONG, {"ball": {"velocity": (0, 3)}}), "needs a velocity"),
        (edits.changed(PONG, {"blue": {"position": (11, 0)}}), "to the left of"),
        (replace(PONG, game=None), "no game"),
    ],
)
def test_a_court_that_cannot_be_played_says_why(scene, words):
    with pytest.raises(CourtError, match=words):
        court_of(scene)
