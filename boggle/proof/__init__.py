"""The stages of a proof, and the folder that they share."""
