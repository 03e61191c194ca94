"""Why does my missile miss? A map of hits, the cause of a miss, and the least that mends it."""
