"""Whether a ledger amounts to a proof, and what is published if it does."""
