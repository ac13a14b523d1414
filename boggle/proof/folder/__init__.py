"""A proof's folder: its paths, its description, and whose files it holds."""
