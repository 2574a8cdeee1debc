"""Choosing notifications, the links in their e-mails, and what makes the site an app."""
