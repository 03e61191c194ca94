"""Engine code for a scene, with a test that replays Carom's own trajectory."""
