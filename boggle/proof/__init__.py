"""Proofs: what is claimed, where it is kept, what is done, how the rest is run, and the checks."""
