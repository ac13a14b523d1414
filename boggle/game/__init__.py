"""The game itself: sizes, boards and points."""
