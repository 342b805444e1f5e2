"""Looking after a chair: installing, checking, backing up and equipping it."""
