"""Stored tables that methods read."""
