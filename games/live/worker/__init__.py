"""What one worker process shares among its tables: sockets, threads and the database."""
