"""Numbers as people read them: steady widths, a real minus sign and no negative zero."""

from math import degrees as to_degrees

#: From here on a number is too long to read in full.
_HUGE = 1e9


def number(value: float, places: int = 2) -> str:
    """
    >>> number(-1.5), number(-0.001), number(2e12)
    ('−1.50', '0.00', '2.00e+12')
    """
    text = f"{value:z.{places}f}" if abs(value) < _HUGE else f"{value:.{places}e}"
    return text.replace("-", "−")


def exact(value: float) -> str:
    """Up to twelve significant digits, which hides the noise of rounding, and no padding.

    >>> exact(0.1 + 0.2), exact(-3.0), exact(-0.0)
    ('0.3', '−3', '0')
    """
    return f"{value:z.12g}".replace("-", "−")


def brief(value: float, *, grouped: bool = False) -> str:
    """Three significant digits, and every digit before the point.

    >>> brief(190.986), brief(0.012345), brief(1500), brief(1500, grouped=True)
    ('191', '0.0123', '1500', '1,500')
    """
    rounded = round(value) if abs(value) >= 100 else float(f"{value:.3g}")
    return f"{rounded:z{',' * grouped}.12g}".replace("-", "−")


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "bounce"), counted(1200, "bounce")
    ('1 bounce', '1,200 bounces')
    """
    return f"{count:,} {noun}{'s' * (count != 1)}"


def pair(vector: tuple[float, float], places: int = 2) -> str:
    return f"({number(vector[0], places)}, {number(vector[1], places)})"


def degrees(radians: float, places: int = 1) -> str:
    return f"{number(to_degrees(radians), places)}°"
