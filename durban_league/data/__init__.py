"""The data folder and the database as a whole: the secret key, backups and migrating."""
