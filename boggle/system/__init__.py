"""Files, text, threads and locks. Nothing here knows the game."""
