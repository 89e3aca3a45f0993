"""Finding, downloading and storing data and models."""
