"""Readers and writers of users' files and of benchmark formats."""
