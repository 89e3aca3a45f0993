"""Closed classes of words. The model judges every word that is not listed here."""

NEVER_A_SENSE = frozenset(
    """
    a an the this that these those i me my myself you your yours yourself yourselves he him his
    himself she her hers herself it its itself we us our ours ourselves they them their theirs
    themselves who whom whose which what and or nor but if than whether of at for from to with
    into onto upon
    """.split()  # noqa: SIM905
)
"""Pronouns, articles and the like, which WordNet lists only as symbols or by coincidence."""

POSTPOSITIONS = frozenset(["ने", "को", "से", "में", "का", "की", "के"])
"""Hindi's case markers, which English gave the model nothing like."""

ACRONYMS = frozenset(["IT", "US", "WHO"])
"""Spellings of those words that are everyday nouns as well."""

CONTRACTED_VERBS = {"'s": "is", "'re": "are", "'m": "am", "'ve": "have"}

PARTICLES = frozenset(
    """
    about across ahead along apart around aside away back by down forward in off on out over
    round through together up
    """.split()  # noqa: SIM905
)
"""Words that can stand apart from their verb, as in "called the concert off"."""

CLAUSE_OPENERS = frozenset(["but", "because", "if", "when", "which", "while", "who", "to"])
"""Words that a split phrasal verb does not reach across."""
