import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from chat_server import ChatServer

from simplify_smt import Decider, InputError, InputWarning, Simplifier
from simplify_smt.cli.main import main
from simplify_smt.decisions.homes import new_home
from simplify_smt.decisions.refusals import Never, parse, read_decisions
from simplify_smt.decisions.storing import add_refusal

SENTENCE = "We will commence the work prior to noon.\n"


class Project:
    def __init__(self, folder, simplifier):
        self.folder, self.simplifier, self.decider = folder, simplifier, Decider(folder / "simplify-smt.decisions")

    def revision(self, text, name="a.md"):
        (self.folder / name).write_text(text, encoding="utf-8")
        return self.simplifier.obeying(self.decider.read()).simplify_file(self.folder / name)

    def decide(self, how, text, words, *more, number=0):
        revision = self.revision(text)
        finding = [it for it in revision.findings if words in it.original][number]
        return getattr(self.decider, how)(revision, finding, *more)

    def plain(self, text, name="a.md"):
        return self.revision(text, name).text


@pytest.fixture(scope="module")
def simplifier():
    return Simplifier.load()


@pytest.fixture
def project(tmp_path, simplifier, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / ".cache"))
    monkeypatch.setenv("SIMPLIFY_SMT_CACHE", str(tmp_path / ".cache"))
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path, simplifier)


@pytest.mark.parametrize(
    "later",
    [
        SENTENCE,
        "# Title\n\nIt rains. We will commence the\nwork **prior to** noon. It stops.\n",
        "We will start the work prior to noon.\n",
        "We will get going on the work prior to noon.\n",
    ],
)
def test_never_here_survives_other_changes(project, later):
    project.decide("never_here", SENTENCE, "prior to")
    assert project.plain(later) == later.replace("commence", "start")


def test_never_here_holds_nowhere_else(project):
    project.decide("never_here", SENTENCE, "prior to")
    others = "We will finish the work prior to noon.\n\nToday we will start the work prior to noon.\n\n"
    assert project.plain(others + SENTENCE) == others.replace("prior to", "before") + SENTENCE.replace(
        "commence", "start"
    )
    assert "before" in project.plain(SENTENCE, "b.md")


def test_the_same_words_twice_are_told_apart(project):
    text = "Pay prior to May and move out prior to June.\n"
    project.decide("never_here", text, "prior to", number=1)
    assert project.plain(text) == "Pay before May and move out prior to June.\n"
    assert project.plain(project.plain(text)) == "Pay before May and move out prior to June.\n"


def test_copies_of_a_sentence_are_told_apart(project):
    text = "Pay prior to May.\n\nPay prior to May.\n"
    project.decide("never_here", text, "prior to", number=1)
    assert project.plain(text) == "Pay before May.\n\nPay prior to May.\n"
    assert project.plain(project.plain(text)) == "Pay before May.\n\nPay prior to May.\n"


@pytest.mark.parametrize("how", ["never_here", "never_in_project"])
def test_a_refused_edit_comes_back_by_no_other_rule_or_round(project, how):
    project.decide(how, SENTENCE, "prior to")
    rules = project.folder / "more.rules"
    rules.write_text("prior to noon -> before lunch\nprior to -> ahead of\nthe work -> the task\nthe task -> the job\n")
    project.simplifier = Simplifier.load(rules=rules)
    assert "prior to noon" in project.plain(SENTENCE)
    assert "start" in project.plain(SENTENCE)


def test_articles_stay_right(project):
    text = "We need a sufficient amount and an additional residence.\n"
    project.decide("never_in_project", "We need additional rooms.\n", "additional")
    assert "an additional" in project.plain(text)


def test_never_in_project_covers_every_form_and_file_until_taken_back(project):
    never = project.decide("never_in_project", SENTENCE, "commence")
    assert project.plain("It commenced prior to noon.\n", "b.txt") == "It commenced before noon.\n"
    project.decider.take_back(never)
    assert "commenced" not in project.plain("It commenced prior to noon.\n", "b.txt")


def test_advice_can_be_refused(project):
    project.simplifier = Simplifier.load(advice="all")
    text = "The form was signed by the clerk.\n\nThe dog was fed by the vet. We saw an escarpment and a promontory.\n"
    project.decide("never_here", text, "was signed")
    project.decide("never_in_project", text, "escarpment")
    left = [it.original for it in project.revision(text).findings]
    assert len(left) == 2 and "was fed" in left[0] and left[1] == "promontory"


def test_a_long_sentence_stays_dismissed_when_an_edit_in_it_is_accepted(project):
    text = "We will commence " + "and then we go on " * 9 + "until noon.\n"
    project.decide("never_here", text, "until noon")
    assert [it.kind for it in project.revision(text).findings] == ["edit"]
    assert not project.revision(project.plain(text)).findings


@pytest.mark.parametrize("wording", ["ahead of", "by | near", "(nothing)", "on/v", "by [strong: x]"])
def test_a_chosen_wording_stays_text(project, wording):
    project.decide("always", SENTENCE, "prior to", wording)
    assert Simplifier.load(decisions=project.decider.path).simplify("Go prior to noon.").text == f"Go {wording} noon."


@pytest.mark.parametrize("wording", ["up to #1", "by\nwork -> play", "word " * 30])
def test_a_wording_that_no_rule_can_write_is_refused(project, wording):
    with pytest.raises(InputError, match="rule"):
        project.decide("always", SENTENCE, "prior to", wording)
    assert not project.decider.rules.exists()


def test_a_chosen_wording_covers_all_that_the_rule_matched(project):
    always = project.decide("always", "We came in order to eat.\n", "in order", "")
    assert (always.source, always.target) == ("in order to", "to")


@pytest.mark.parametrize("word", ["hemolytic", "plasmapheresis"])
def test_never_here_survives_the_sentence_becoming_a_list(project, word):
    project.simplifier = Simplifier.load(level="thorough", advice="hard-word")
    text = (
        "The usual cures for a hemolytic illness in small children include pills, injections, plasmapheresis, "
        "special meals, regular blood tests, and long daily walks.\n"
    )
    project.decide("never_here", text, word, number=-1)
    listed = project.plain(text)
    assert "\n- " in listed and word not in [it.original for it in project.revision(listed).findings]


def test_a_sentence_whose_rewrite_is_ruled_out_is_not_sent(project):
    server, hard = ChatServer(), "The application was examined by the {} committee prior to consideration."
    try:
        project.simplifier = Simplifier.load(rewriter=server.url, rewriter_model="m")
        project.revision(f"<!-- simplify off next rewrite -->\n{hard.format('first')}\n\n{hard.format('second')}")
    finally:
        server.stop()
    assert server.sentences and all("second" in it for it in server.sentences)


def test_a_wording_is_replaced_and_taken_back(project, capsys):
    text = "Prior to noon, we eat.\n"
    project.decide("always", text, "Prior to", "Ahead of")
    second = project.decide("always", text, "Prior to", "By")
    project.revision("Go prior to noon.\n")
    main(["simplify", "-q", "a.md"])
    project.decider.take_back(second)
    main(["simplify", "-q", "a.md"])
    assert capsys.readouterr().out == "Go by noon.\nGo ahead of noon.\n"


@pytest.mark.parametrize(("settings", "name", "flags"), [
    (None, "simplify-smt.decisions", []),
    ('level = "standard"', "simplify-smt.decisions", []),
    ('decisions = "ours.txt"', "ours.txt", []),
    (None, "ours.txt", ["--decisions", "../ours.txt"]),
])  # fmt: skip
def test_commands_find_the_file_after_the_project_has_moved(project, monkeypatch, settings, name, flags):
    old, new = project.folder / "old", project.folder / "new"
    (old / "docs").mkdir(parents=True)
    (old / "docs/a.md").write_text("Pay prior to May.\n")
    if settings:
        (old / "simplify-smt.toml").write_text(settings)
    revision = project.simplifier.simplify_file(old / "docs/a.md")
    Decider(old / name).never_here(revision, revision.findings[0])
    shutil.move(old, new)
    monkeypatch.chdir(new / "docs")
    assert main(["check", "a.md", *flags]) == 0
    assert main(["check", "a.md", "--no-settings"]) == 1


def test_a_first_decision_goes_to_the_top_of_the_repository_or_of_what_was_opened(tmp_path):
    inner = tmp_path / "a/b/c"
    assert new_home(inner).parent == inner
    assert new_home(inner, [tmp_path / "other", tmp_path / "a/b"]).parent == tmp_path / "a/b"
    (tmp_path / "a/.git").mkdir(parents=True)
    assert new_home(inner, [tmp_path / "a/b"]).parent == tmp_path / "a"


def test_writers_at_once_lose_nothing(project):
    refusals = [Never("", "hard-word", "hard-word", f"word{number:02}") for number in range(20)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda it: add_refusal(project.decider.path, it), refusals[::-1] * 2))
    assert list(project.decider.read().refusals) == refusals


def test_two_branches_merge(project):
    paths = [project.folder / name for name in ("ours", "base", "theirs")]
    for path, words in zip(paths, ("am", "m", "mz"), strict=True):
        for word in words:
            add_refusal(path, Never("", "hard-word", "hard-word", word))
    subprocess.run(["git", "merge-file", *paths], check=True)
    assert [it.words for it in read_decisions(paths[0]).refusals] == ["a", "m", "z"]


@pytest.mark.parametrize("never", [
    Never('a "b": é.md', "edit", "a.b+c.d", "We {x|y} [a: b] -> #1.", "", 2, 3),
    Never("", "edit", "in.at", "a -> b", "c -> d"),
    Never("", "long-sentence", "long-sentence"),
])  # fmt: skip
def test_a_line_reads_back(never):
    assert parse(never.line) == never


@pytest.mark.parametrize(("line", "message"), [
    ("version 2", "newer"), ("<<<<<<< HEAD", "merge"), ("never ever", "no kind"), ("hello", "expected"),
    ('never edit a.b in "a.md": no brackets', "brackets"), ('never edit a.b in "a\\q.md": [a]', "with /"),
])  # fmt: skip
def test_a_bad_line_is_named(tmp_path, line, message):
    (tmp_path / "d").write_text(f"# mine\n{line}\n")
    with pytest.raises(InputError, match=f"line 2: .*{message}"):
        read_decisions(tmp_path / "d")


@pytest.mark.parametrize(("name", "wrap"), [("a.md", "{}\n\n"), ("a.html", "<p>{}</p>\n")])
@pytest.mark.parametrize(("first", "second", "expected"), [
    ("off prior-to.before", "", ["commence"] * 2),
    ("off prior-to.before", "on prior-to.before", ["commence", "commence", "prior to"]),
    ("OFF: Edits, passive", "on", ["commence", "prior to"]),
    ("off next prior-to.before", "", ["commence", "commence", "prior to"]),
    ("off-next", "", ["commence", "prior to"]),
    ("off edit", "on next prior-to.before", ["prior to"]),
])  # fmt: skip
def test_comments_switch_off_a_rule_or_a_kind(project, name, wrap, first, second, expected):
    text = "".join(f"<!-- simplify {it} -->\n" + wrap.format(SENTENCE.strip()) for it in (first, second))
    assert [it.original for it in project.revision(text, name).findings] == expected


def test_an_unknown_name_in_a_comment_gets_a_warning(project):
    with pytest.warns(InputWarning, match='a.md, line 3: there is no rule or kind "pasive"'):
        assert project.plain("Hi.\n\n<!-- simplify off pasive -->\nPay prior to May.").endswith("before May.")
