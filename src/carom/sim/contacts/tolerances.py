"""The numbers that decide the edge cases of contact. docs/motion.md explains each case.

Nearly all are shares of a length or a speed, so a scene in pixels behaves as one in metres.
"""

#: The least reach of a surface, as a share of the coordinates in play: about 1,000 roundings.
#: It lets a ball of no radius know which side of a wall of no thickness it is on.
SKIN = 2.0**-42
#: A length under this is zero. Products of smaller ones would underflow.
SHORTEST = 1e-30
#: A mass under this counts as this, so that its reciprocal stays finite.
LIGHTEST = 1e-30
#: A ball that has sunk nearer than this share of the skin is lifted back to it.
SUNK = 0.75
#: A search for a contact stops within this share of the skin.
SEARCH = 1 / 32
#: Contacts whose times differ by less than this share are simultaneous. Under `SKIN`, so that
#: taking one early cannot carry a moving surface past a ball.
TIE = SKIN / 4
#: An approach slower than this share of the speeds in play is the rounding of a slide.
CREEP = 2.0**-47

#: A turning paddle pushes a ball along in hops, each of at least this many radians of its turn.
HOP = 5e-4
#: Particles take longer hops, since a swarm pushes thousands at once.
PARTICLE_HOP = 1e-2

#: A flight shorter than the ball's radius, or this share of the moving paddle it last met, is
#: part of a rattle.
ROOM = 1e-2
#: A flight under this share of that room is no flight: the ball touches both things.
TIGHT = 1e-6
#: The contacts in a rattle before the ball may count as jammed.
RATTLES = 256
#: A tight contact that loses energy counts for this many, since such a run ends only in rest.
LOSSY_WEIGHT = 16
#: A rattle is a squeeze once the ball has doubled its speed and is this many times the paddle's.
SQUEEZED = 20.0
#: A wedge that would spit the ball out this much faster than it closes crushes it instead.
SPIT = 1e3
#: So does any contact that leaves it faster than this, 1,000 times what a scene may state.
FASTEST = 1e9
#: This many jams within `INSTANT` seconds stop a ball, and twice as many crush it: the last guard
#: against a clock that stands still.
STALLS = 256
INSTANT = 1e-6
#: The most contacts that are solved as one. The work grows as the fourth power of their number.
MOST_JOINT = 20
#: A bigger pack is locked if it jams this often before the paddle gains this share of a radius.
PACKS = 4
GIVE = 1e-2
