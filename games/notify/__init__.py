"""Push and e-mail notifications (docs/friends.md). Other features use `messages` and `jobs.tell`."""
