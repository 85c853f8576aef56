"""Finding data files, with pooch's download replaced so that no host is contacted."""

import hashlib
from pathlib import Path

import pooch
import pytest
import tiny

from simplify_smt import Corpus, InputError
from simplify_smt.corpora import datasets

NAME = "asset/asset.test.orig"
DOWNLOADS = Path(datasets.__file__).with_name("downloads.tsv")


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """Sets what a download gives. Until then the machine is offline."""
    served = []

    def download(url, path, *_, **__):
        if not served:
            raise ConnectionError
        Path(path).write_bytes(served[-1])

    monkeypatch.setattr(pooch.core, "choose_downloader", lambda *_, **__: download)
    monkeypatch.setattr(pooch, "os_cache", lambda name: tmp_path / "cache")
    monkeypatch.setenv("SIMPLIFY_SMT_DATA", str(tmp_path / "own"))
    return served.append


def test_a_file_in_the_data_folder_is_used_as_it_is(tmp_path, serve):
    path = tiny.write(tmp_path / "own" / NAME, "anything")
    assert datasets.fetch(NAME) == path


def test_offline_the_message_gives_the_url_the_place_and_the_sample(tmp_path, serve):
    with pytest.raises(InputError, match=r"https://\S+asset.test.orig.*DATASET=sample") as caught:
        datasets.fetch(NAME)
    assert str(tmp_path / "own" / NAME) in str(caught.value)


def test_a_download_with_the_wrong_hash_is_refused_and_not_kept(tmp_path, serve):
    serve(b"<html>sign in</html>")
    with pytest.raises(InputError, match="not the expected file"):
        datasets.fetch(NAME)
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_a_good_download_is_cached_for_use_offline(tmp_path, serve, data):
    content = (data / NAME).read_bytes()
    serve(content)
    assert datasets.fetch(NAME).read_bytes() == content
    serve(b"never asked for")
    assert datasets.fetch(NAME) == tmp_path / "cache" / NAME


def test_a_file_with_no_download_says_where_to_put_it(serve):
    with pytest.raises(InputError, match="has no download; put it at"):
        datasets.fetch("text/mine.txt")


def test_every_named_set_can_be_downloaded_and_its_hashes_fit_the_data(data):
    hashes = dict(line.split("\t")[:2] for line in DOWNLOADS.read_text().splitlines())
    for names in (*datasets.TEST_SETS.values(), *datasets.TUNING_SETS.values()):
        assert [hashes[name] for name in names] == [hashlib.sha256((data / n).read_bytes()).hexdigest() for n in names]


@pytest.mark.parametrize(("tuning", "size"), [(False, 359), (True, 2000)])
def test_turkcorpus_has_its_published_size(data, tuning, size):
    corpus = Corpus.named("turkcorpus", tuning=tuning)
    assert [len(lines) for lines in (corpus.sources, *corpus.references)] == [size] * 9


def test_only_real_line_ends_divide_a_corpus_and_final_blank_lines_do_not_count(tmp_path):
    source = tiny.write(tmp_path / "source", "a\u2028b\x0c\x85c\r\n\r\nd\r\n\r\n")
    corpus = Corpus.read(source, [tiny.write(tmp_path / "ref", "x\n\nz")])
    assert (corpus.sources, corpus.references) == (["a\u2028b\x0c\x85c", "", "d"], [["x", "", "z"]])
