"""Work on a corpus in shards: resumable, and spread over processes or a cluster."""

from polyseme.tagger.shards.run import CorpusReport
from polyseme.tagger.shards.tagging import tag_corpus
from polyseme.tagger.shards.workers import LocalWorkers, Workers

__all__ = ["CorpusReport", "LocalWorkers", "Workers", "tag_corpus"]
