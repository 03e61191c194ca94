"""Challenges and Pong: rules laid over the sandbox's own objects and engine."""
