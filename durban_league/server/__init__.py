"""What `serve` and `runserver` are made of."""
