"""Friends, their challenges and invitations, and blocking. docs/friends.md describes them for players."""
