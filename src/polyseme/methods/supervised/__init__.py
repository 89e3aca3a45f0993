"""Classifiers that learn each word's senses from examples, over one set of features."""
