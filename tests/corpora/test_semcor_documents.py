import pytest

from polyseme import wordnet
from polyseme.corpora.semcor import read_semcor, read_semcor_documents
from polyseme.errors import InputError
from polyseme.evaluation import evaluate

ORIGINAL_SGML = """<contextfile concordance=brown>
<s snum=1>
<wf cmd=done pos=NNP lemma=group wnsn=1 lexsn=1:03:00:: pn=group>Smith_&_Sons</wf>
<wf cmd=done pos=VB lemma=say wnsn=1 lexsn=2:32:00::>said</wf>
<punc>.</punc>
</s>
<s snum=2>
<wf cmd=ignore pos=DT>The</wf>
<wf cmd=tag pos=NNS>geese</wf>
<wf cmd=done pos=NN lemma=bank wnsn=2 lexsn=1:14:00::>bank</wf>
</s>
</contextfile>
"""


def test_sentences_tokens_keys_and_names(save):
    ((passage, keys, names),) = read_semcor_documents(save("br-a01", ORIGINAL_SGML))
    assert passage.text == "Smith & Sons said.\nThe geese bank"
    assert [(token.lemma, token.pos, token.required) for token in passage.tokens[3:]] == [
        ("the", "x", False),
        ("goose", "n", False),
        ("bank", "n", True),
    ]
    assert keys == {"br-a01.s0.t1": ("say%2:32:00::",), "br-a01.s1.t2": ("bank%1:14:00::",)}
    assert [(name.text, name.kind) for name in names] == [("Smith & Sons", "group")]


def test_a_folder_is_scored(save):
    save("one.xml", ORIGINAL_SGML)
    folder = save("two.xml", ORIGINAL_SGML).parent
    overall = evaluate(folder, methods="first-sense").results[0].overall
    assert (overall.targets, overall.right) == (4, 2)


def test_damaged_files_are_refused(save):
    with pytest.raises(InputError, match="ends before"):
        list(read_semcor_documents(save("cut.xml", ORIGINAL_SGML[:-20])))
    with pytest.raises(InputError, match="zip archive"):
        list(read_semcor_documents(save("bad.zip", "PK")))


def test_keys_agree_with_the_training_reader(shared):
    archive = shared / "data/nltk_data/corpora/semcor.zip"
    tagged = next(read_semcor(archive, wordnet()))
    (document,) = read_semcor_documents(archive, lambda id: id == tagged.id)
    assert list(document.keys.values()) == [label.keys for label in tagged.labels if label.keys]
