"""Why a game goes wrong: its loop, its missiles and its own functions."""
