"""What helps the site's host: the link that makes the first admin, the checklist, and word of trouble."""
