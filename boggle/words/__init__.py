"""Word lists: finding them, reading them, and the tries made from them."""
