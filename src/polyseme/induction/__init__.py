"""Inducing a word's senses from raw text."""
