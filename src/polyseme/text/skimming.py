"""What an encoder can skip when the job is a document's subject, and not every word of it."""

import re

from polyseme.resources.memo import Memo
from polyseme.text.windows import Window

_KINDS = re.compile(
    r"""
      (?P<address> (?i:www\.) | .*(?:@|://) )
    | (?P<word>    .*[^\W\d_] )
    | (?P<stop>    [.?!…\s] )
    | (?P<pause>   [,;:–—] | -- )
    | (?P<year>    (?:1\d|20)\d\d$ )
    | (?P<money>   [$£€¥] )
    """,
    re.VERBOSE,
)
_NEVER_READ = (None, "address")
_kinds = Memo(lambda form: found.lastgroup if (found := _KINDS.match(form)) else None)


def skimmed(window: Window) -> list[str]:
    """The window's forms, with "" for each that is skipped, and for the whole of its lead.

    Every word stays. Between two words, so does the first stop, pause, year and currency sign.
    """
    forms = [""] * window.lead
    since_word: set[str | None] = set()
    for form in window.forms[window.lead :]:
        kind = _kinds[form]
        forms.append("" if kind in _NEVER_READ or kind in since_word else form)
        if kind == "word":
            since_word.clear()
        else:
            since_word.add(kind)
    return forms
