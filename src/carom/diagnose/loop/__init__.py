"""What an ordinary game loop does with a ball, where it goes wrong, and what mends it."""
