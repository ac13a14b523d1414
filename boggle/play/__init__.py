"""Playing: the words on a board, and real dice."""
