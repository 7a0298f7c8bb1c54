"""Studies, their participants, and what those saw and answered."""
