"""Polyseme inside spaCy, and on a Dask cluster."""
