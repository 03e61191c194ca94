"""Pong, played with the sandbox's own paddles, ball and engine."""
