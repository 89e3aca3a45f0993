"""The supersense tagger of Ciaramita and Altun (2006)."""

from polyseme.methods.supersense.method import Supersense

__all__ = ["Supersense"]
