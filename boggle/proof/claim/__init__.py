"""What a proof claims, and the settings that say so."""
