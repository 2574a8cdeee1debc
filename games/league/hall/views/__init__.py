"""The pages of a hall night."""
