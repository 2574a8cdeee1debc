"""Push and e-mail notifications (docs/notifications.md). Other features use `messages` and `jobs.tell`."""
