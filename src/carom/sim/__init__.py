"""Scene + time + recorded input -> state and events."""
