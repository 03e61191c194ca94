import math

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

from carom import Limits, Mover, arrive, steer, steering_step, wrap_angle

ORIGIN = (0, 0)


def test_it_turns_the_short_way():
    assert steer(Mover(ORIGIN, 3, 0), -3, 0, Limits(1, 1, 1), 0.1).heading == pytest.approx(3.1)


@pytest.mark.parametrize("steps", [1, 2, 15, 1000])
def test_a_turn_ends_on_time_in_any_steps(steps):
    mover = Mover(ORIGIN, 0, 1)
    for _ in range(steps):
        mover = steer(mover, 0.5, 1, Limits(1, 2, 1), 0.25 / steps)
    assert mover.heading == pytest.approx(0.5, abs=1e-13)


def test_stopping_keeps_the_heading():
    mover = steer(Mover(ORIGIN, 1, 1), 1, 0, Limits(9, 1, 5), 2)
    assert (mover.speed, mover.heading, mover.position.length) == (0, 1, pytest.approx(0.1))


@pytest.mark.parametrize("steps", [1, 60])
def test_it_follows_the_true_arc(steps):
    mover = Mover(ORIGIN, 0, 100)
    for _ in range(steps):
        mover = steer(mover, 3, 100, Limits(100, 2, 1), 1 / steps)
    assert mover.position == pytest.approx((45.464871341284, 70.807341827357), abs=1e-10)


@pytest.mark.parametrize("rate", [1e-12, 1e-5, 0.04, 0.051, 0.7, 30])
@pytest.mark.parametrize("gain", [0.3, 4])
def test_turning_while_speeding_up_matches_a_50_digit_integral(rate, gain):
    def velocity(t):
        return min(1 + gain * t, 5) * mpmath.expj(-min(rate * t, 2))

    with mpmath.workdps(50):
        kinks = sorted({0, 2, *(t for t in (mpmath.mpf(4) / gain, mpmath.mpf(2) / rate) if t < 2)})
        exact = complex(mpmath.quad(velocity, kinks))
    x, y = steer(Mover(ORIGIN, 0, 1), -2, 9, Limits(5, rate, gain), 2).position
    assert (x, y) == pytest.approx((exact.real, exact.imag), rel=1e-12, abs=0)


rates = st.none() | st.just(0) | st.floats(0.01, 20)


@given(st.floats(-9, 9), st.floats(0, 9), st.floats(-3.14, 3.14), st.floats(-1, 9), rates, rates)
def test_any_split_gives_the_same_mover(heading, speed, turn, wanted, max_turn, max_acceleration):
    start, limits = Mover((1, 2), heading, speed), Limits(7, max_turn, max_acceleration, 0.5)
    step, mover = steering_step(start, heading + turn, wanted, limits, 1.5), start
    for dt in (0.01, 0, 0.7, 0.29, 0.5):
        mover = steer(mover, heading + turn, wanted, limits, dt)
    assert mover.position.isclose(step.mover.position, abs_tol=1e-9)
    assert wrap_angle(mover.heading - heading - step.turn) == pytest.approx(0, abs=1e-9)
    assert mover.speed == pytest.approx(speed + step.speed_change, abs=1e-9)
    assert abs(step.turn) <= min(step.turn_limit, abs(turn) + 1e-12)
    assert abs(step.speed_change) <= step.speed_limit


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda: Limits(-1), "max_speed"),
        (lambda: Limits(1, math.nan), "max_turn"),
        (lambda: Limits(1, 1, -1), "max_acceleration"),
        (lambda: Limits(1, min_speed=2), "min_speed"),
        (lambda: Mover((math.inf, 0)), "position"),
        (lambda: Mover(ORIGIN, 0, -1), "speed"),
        (lambda: steer(Mover(ORIGIN), math.nan, 1, Limits(1), 1), "heading"),
        (lambda: steer(Mover(ORIGIN), 0, math.nan, Limits(1), 1), "speed"),
        (lambda: steer(Mover(ORIGIN), 0, 1, Limits(1), -1), "dt"),
        (lambda: arrive(Mover(ORIGIN), (math.nan, 0), Limits(1), 1), "point"),
    ],
)
def test_a_bad_argument_is_named(call, name):
    with pytest.raises(ValueError, match=f"^{name}"):
        call()
