"""People's posts as this rider sees them: scored, and turned into hazards."""
