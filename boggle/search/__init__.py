"""Looking for good boards: classes, their bounds, the exact search and the climb."""
