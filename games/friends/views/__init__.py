"""The Friends page, and what people do from it."""
