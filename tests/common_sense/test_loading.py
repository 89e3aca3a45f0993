import gzip
import pickle
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from polyseme import InputError, ResourceError
from polyseme.corpora.conceptnet import Assertion, term_of
from polyseme.knowledge.conceptnet import conceptnet, conceptnet_if_loaded, load_conceptnet

EDGES = (
    "HasProperty en/ice en/hard 1",
    "HasProperty en/ice/n/wikt/en_1 en/cold/a 3.5",
    "HasProperty en/ice_cream en/cold 2",
    "HasProperty en/ice en/warm -1",
    "Synonym es/hielo en/ice",
    "HasProperty es/hielo es/frío",
    "ExternalURL en/ice http://example.org/ice",
)


@pytest.mark.parametrize(
    ("languages", "size"), [("en", 3), ("es", 1), (["en", "ES"], 5), (None, 5)]
)
def test_both_ends_must_be_in_the_chosen_languages(dump, languages, size):
    assert load_conceptnet(dump(*EDGES), languages).size == size


def test_the_reference_build_has_the_edges_that_its_source_counts(shared):
    path = shared / "data/conceptnet-sample/assertions.csv"
    assert load_conceptnet(path).size == 96
    assert load_conceptnet(path, None).size == 764 - 82


def test_a_term_is_found_from_either_end_strongest_first(dump):
    net = load_conceptnet(dump(*EDGES), None)
    assert list(net.related("The Ice", "HasProperty").items()) == [("cold", 3.5), ("hard", 1)]
    assert net.related("cold", "HasProperty", inverse=True) == {"ice": 3.5, "ice cream": 2}
    assert net.related("FRI\u0301O", "HasProperty", "es", inverse=True) == {"hielo": 1}
    assert net.assertions("ice", "Synonym") == [Assertion("Synonym", "hielo", "ice", 1, "es", "en")]
    assert net.assertions("ice-cream") == net.assertions("ice_cream") != []
    assert net.assertions("hielo") == net.assertions("' OR 1 --") == net.assertions("\udcff") == []


@given(st.text("aAtTo _-.'éß", max_size=12))
def test_a_term_ignores_case_and_how_its_words_are_joined(text):
    assert term_of(f"x {text}".upper().replace(" ", "_")) == term_of(f"x {text}")


def test_threads_and_processes_can_share_it(dump):
    net = pickle.loads(pickle.dumps(load_conceptnet(dump(*EDGES))))
    with ThreadPoolExecutor(2) as pool:
        assert [*map(len, pool.map(net.assertions, ["ice", "cold", "hard"]))] == [2, 2, 1]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: gzip.compress(text.encode()),
        lambda text: text.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        lambda text: text.rstrip().encode("utf-16"),
        lambda text: text.replace('"', '""').replace("{", '"{').replace("}", '}"'),
    ],
)
def test_a_dump_is_the_same_however_it_is_saved(dump, save, saved):
    plain = dump(*EDGES)
    expected = list(load_conceptnet(plain, "es").within("es"))
    other = save("other.csv", saved(plain.read_text(encoding="utf-8")))
    assert list(load_conceptnet(other, "es").within("es")) == expected


@pytest.mark.parametrize(
    "table",
    [
        "UsedFor\tA Pen\tto write\t2\nUsedFor\tpen\tswim\t0\n",
        "My triples\n\nHead;Relation;Tail;Score\npen;UsedFor;write;2\n",
        "/r/UsedFor,/c/en/pen,/c/en/write,2.0\n",
    ],
)
def test_a_table_of_triples_loads_too(save, table):
    assert load_conceptnet(save("triples.txt", table)).related("pen", "UsedFor") == {"write": 2}


@pytest.mark.parametrize("header", ["", "relation,start,end\n"])
def test_triples_without_weights_each_weigh_one(save, header):
    net = load_conceptnet(save("triples.csv", header + "UsedFor,pen,write\nIsA,pen,tool\n"))
    assert (net.size, net.related("pen", "UsedFor")) == (2, {"write": 1})


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/a/[]\t/r/IsA\t/c/en/dog", "found 3"),
        ("/a/[]\tIsA\t/c/en/dog\t/c/en/pet\t{}", "'IsA' is not a relation"),
        ("/a/[]\t/r/IsA\tdog\t/c/en/pet\t{}", "'dog' is not a term"),
        ('/a/[]\t/r/IsA\t/c/en/dog\t/c/en/pet\t{"weight": }', "not JSON"),
        ('/a/[]\t/r/IsA\t/c/fr/chien\t/c/fr/ami\t{"weig', "not JSON"),
        ("/a/[]\t/r/IsA\t/c/en/dog\t/c/en/pet\t[]", "not a JSON object"),
        ('/a/[]\t/r/IsA\t/c/en/dog\t/c/en/pet\t{"weight": NaN}', "not a number"),
    ],
)
def test_a_malformed_line_is_named_and_leaves_nothing(dump, save, store, line, cause):
    broken = save("broken.csv", dump(*EDGES).read_bytes() + line.encode())
    with pytest.raises(InputError, match=f"broken.csv, line 8: .*{cause}"):
        load_conceptnet(broken)
    assert conceptnet_if_loaded() is None
    assert not [*store.parent.iterdir()]


def test_a_failed_load_keeps_the_earlier_copy(dump, save, store, refusal):
    good = dump(*EDGES)
    earlier = load_conceptnet(good)
    cut = save("cut.csv.gz", gzip.compress(good.read_bytes())[:-20])
    assert "incomplete gzip" in refusal("data", "load-conceptnet", cut)
    assert "no assertions" in refusal("data", "load-conceptnet", save("empty.csv", ""))
    assert "terms in fi" in refusal("data", "load-conceptnet", good, "--language", "fi")
    assert "language code" in refusal("data", "load-conceptnet", good, "--language", "English")
    table = save("table.tsv", "IsA\tdog\tpet\t1\nIsA\tcat\tpet\tmuch\n")
    assert "line 2: the weight 'much'" in refusal("data", "load-conceptnet", good, table)

    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        load_conceptnet(good, progress=interrupt)
    assert conceptnet() == earlier
    assert [*store.parent.iterdir()] == [store]


def test_the_dump_may_come_through_a_pipe(dump, run):
    status, out, err = run(
        "data", "load-conceptnet", "-", "--language", "en,fi", stdin=dump(*EDGES).read_bytes()
    )
    assert (status, out.split(" are")[0]) == (0, "3 assertions (en)")
    assert "none in fi" in err


def test_another_file_is_never_replaced(dump, monkeypatch):
    path = dump(*EDGES)
    monkeypatch.setenv("POLYSEME_CONCEPTNET", str(path))
    with pytest.raises(InputError, match="will not be replaced"):
        load_conceptnet(path)
    with pytest.raises(ResourceError, match="not a database"):
        conceptnet()


def test_another_format_says_to_load_again(dump, store):
    load_conceptnet(dump(*EDGES))
    with closing(sqlite3.connect(store)) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(ResourceError, match="load-conceptnet"):
        conceptnet()
    assert load_conceptnet(dump(*EDGES)).size == 3
