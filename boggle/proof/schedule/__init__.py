"""How the classes that are left get done: the plan, its jobs, and their progress."""
