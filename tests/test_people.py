"""The methods, on arrays and through the command, with files and with a stand-in for X."""

import csv
import json
from contextlib import closing

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from credibility.people.paper import PAPER_METHODS, Options, common, paper_scores
from credibility.people.recommending import METHODS, Question, recommend
from credibility.people.trials import ndcg
from credibility.people.words import line_of, needles_of
from tests.x_stand_in import TOKEN, StandIn
from wheelchair.cli import main
from wheelchair.people.named import STRANGER, NamedCrowd
from wheelchair.people.x_client import XClient

MUTUAL, FOLLOWERS = np.array([4.0, 4, 1, 0, 2]), np.array([100_000.0, 300, 50, 10, 120])
COMMON = [0.321216, 1.116618, -0.749765, -1.375, -0.124813]
FOLLOWS = {"a": "bc", "b": "ae", "c": "abe", "d": "ab", "e": "ab"}  # which gives MUTUAL
PAIRS = [(follower, followee) for follower, followees in FOLLOWS.items() for followee in followees]


@pytest.fixture
def command(monkeypatch, capsys, tmp_path):
    def run(*words):
        monkeypatch.setenv("WHEELCHAIR_DATA", str(tmp_path / "data"))
        monkeypatch.setattr("sys.argv", ["wheelchair", "people", *map(str, words)])
        monkeypatch.setattr("sys.unraisablehook", None)  # so that it is put back
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code or 0, *capsys.readouterr()

    return run


def write(path, header, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header.split(","), *rows])
    return path


def files(folder, posts, pairs):
    posts = write(folder / "posts.csv", "author,text,time", ((*post, time) for time, post in enumerate(posts)))
    return "--posts", posts, "--follows", write(folder / "follows.csv", "follower,followee", pairs)


def scores(answer):
    status, printed, said = answer
    assert status == 0, said
    return {each["user"]: each["score"] for each in json.loads(printed)}


def ranked(posts, pairs, keyword, asker="", credibility=None, **asked):
    authors, texts = [each[0] for each in posts], [each[1] for each in posts]
    named = NamedCrowd(authors, texts, np.arange(len(posts)), [each[0] for each in pairs], [each[1] for each in pairs])
    number = named.numbers.get(asker, STRANGER)
    candidates = named.crowd.writings.candidates(keyword, number, credibility)
    return {named.names[each.person]: each for each in recommend(named.crowd, candidates, number, Question(**asked))}


def test_the_worked_values_from_files(command, tmp_path):
    fans = [(f"fan{n}", name) for name, more in zip("abcde", FOLLOWERS - MUTUAL, strict=True) for n in range(int(more))]
    given = files(tmp_path, [(name, "Lifts!") for name in "abcde"], [*PAIRS, *PAIRS, ("a", "a"), *fans])
    found = scores(command("--method", "common", "lift", *given, "--json"))
    assert list(found) == list("baecd")
    assert [found[name] for name in "abcde"] == pytest.approx(COMMON, abs=1e-6)


def test_the_literal_equation_and_alpha():
    fame = FOLLOWERS * MUTUAL / 5
    fame = (fame - fame.mean()) / fame.std()
    assert common(MUTUAL, FOLLOWERS, literal=True) == pytest.approx((MUTUAL - 2.2) / 1.6 / (fame + fame.min() + 1))
    assert common(np.array([0.0, 1, 0, 1]), np.ones(4), literal=True) == pytest.approx([1, 1, 1, 1])
    alike = np.array([0, 0.2, 1, 0, 0])
    assert paper_scores("common+similar", MUTUAL, FOLLOWERS, alike, Options(0.25))[1] == pytest.approx(0.25 + 0.15)
    assert paper_scores("followers+similar", MUTUAL, FOLLOWERS, alike, Options())[[0, 3]] == pytest.approx([0.5, 0])


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("names", "pairs"),
    [("", []), ("a", []), ("abc", []), ("abc", ["ab", "bc", "ca"])],
    ids=["nobody", "one candidate", "no follows", "no spread"],
)
def test_degenerate_cases(method, names, pairs):
    found = ranked([(name, "lift") for name in names], pairs, "lift", method=method)
    assert list(found) == list(names)
    if method not in ("default", "followers") or not pairs:
        assert all(each.score == 0 and each.reasons for each in found.values())


@given(st.lists(st.tuples(st.integers(0, 50), st.integers(0, 10**8)), max_size=8), st.booleans())
def test_every_score_is_finite(people, literal):
    mutual, followers = np.array(people, float).reshape(-1, 2).T
    for method in PAPER_METHODS:
        assert np.isfinite(paper_scores(method, mutual, followers, mutual / 50, Options(literal=literal))).all()


@pytest.mark.parametrize(
    ("keyword", "text", "matches"),
    [
        ("lifts at Shibuya", "Shibuya's new LIFT", True),
        ("lift", "a forklift", False),
        ("lift shibuya", "lift", False),
        ("ｃａｆｅ", "#Café", True),
        ("多機能トイレ", "駅の多機能ﾄｲﾚは広い", True),
        ("多機能トイレ", "多機能ペンとトイレ", False),
        ("といれ", "トイレ", True),
        ("渋谷のエレベーター", "エレベータが渋谷駅にある", True),
        ("駅", "JR渋谷駅前", True),
        ("バス", "パス", False),
        ('"lift*" -(', "lift", True),
        ("lift NOT ramp", "lift", False),
        ('"', '"', False),
        ("", "lift", False),
    ],
)
def test_what_a_keyword_matches(keyword, text, matches):
    assert bool(ranked([("a", text)], [], keyword)) == matches


@given(st.text())
def test_any_text_is_only_text(text):
    assert all(needle.strip() for needle in needles_of(text))
    assert line_of(text)[0] == " "


def test_only_the_latest_posts_make_candidates():
    assert list(ranked([("old", "lift"), *[("new", "lift")] * 2000], [], "lift")) == ["new"]


@pytest.mark.parametrize(
    "texts", [("jazz piano", "a guitar concert", "football"), ("野球を見た", "サッカーの試合", "猫と犬")]
)
def test_similarity_comes_from_words_and_categories(texts):
    posts = [("me", texts[0]), *zip("cba", texts, strict=True), *((name, "zzz") for name in "abc")]
    found = ranked(posts, [], "zzz", "me", method="similar")
    assert 1 >= found["c"].score > found["b"].score > found["a"].score == 0
    assert found["b"].reasons[-1].startswith("shares your interest in")


def test_the_default_uses_the_askers_follows_credibility_and_like_minds():
    posts = [(name, "lift") for name in ("a", "b", "friend", "me")]
    found = ranked(posts, [("me", "friend"), ("friend", "b")], "lift", "me")
    assert list(found) == ["b", "a"]
    assert "followed by 1 whom you follow" in found["b"].reasons
    assert list(ranked(posts[:2], [], "lift", credibility=np.array([0.2, 0.9]))) == ["b", "a"]
    posts = [*posts[:2], ("me", "sailing"), ("sailor", "sailing"), ("cook", "soup")]
    assert list(ranked(posts, [("sailor", "b"), ("cook", "a")], "lift", "me")) == ["b", "a"]


def test_files_as_a_spreadsheet_saves_them(command, tmp_path):
    (posts := tmp_path / "p.csv").write_text(
        "Author;Text;Time\r\n１２;多機能トイレ;2024/03/01\r\n@b;トイレ;\r\n", "cp932"
    )
    follows = write(tmp_path / "f.csv", "followee,follower", [("12.0", "b")])
    found = scores(command("トイレ", "--posts", posts, "--follows", follows, "--method", "followers", "--json"))
    assert found == {"12": 1, "b": 0}
    write(follows, "follower,followee", [("B", "12")])
    assert "'B' and 'b' are taken as two" in command("トイレ", "--posts", posts, "--follows", follows)[2]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("lift --method best", "no method"),
        ("lift --alpha 0.3", "--alpha"),
        ("lift --as me", "--posts"),
        ("lift --posts absent.csv", "absent.csv"),
        ("evaluate", "--follows"),
        ("evaluate --ratings absent", "key.csv"),
    ],
)
def test_refusals_name_the_cause(command, words, cause):
    status, printed, said = command(*words.split())
    assert (status, printed, said.count("\n")) == (1, "", 1)
    assert cause in said


def test_ndcg():
    wanted = np.array([False, True, False])
    assert ndcg(np.array([3.0, 2, 1]), wanted, np.zeros(3)) == pytest.approx(1 / np.log2(3))


def test_hidden_follows_are_found_again(command, tmp_path):
    pairs = [(a, b) for a in range(48) for b in range(48) if a // 8 == b // 8]
    files(tmp_path, [(name, f"lift club{name // 8}") for name in range(48)], pairs)
    found = json.loads(command("evaluate", tmp_path, "--half", "testing", "--json")[1])
    assert found["queries"] == 24
    assert found["methods"]["default"] == {"ndcg": 1, "ndcg_no_follows": 1}
    assert found["methods"]["mutual"]["ndcg"] < 0.1  # hiding a follow lowers that count, and nothing leaks


def test_blind_sheets_give_table_1(command, tmp_path):
    given = files(tmp_path, [(f"u{n}", "=1+1 lift") for n in range(12)], [("me", "x"), ("x", "u11")])
    subjects, folder = write(tmp_path / "s.csv", "user,keyword", [("me", "lift")]), tmp_path / "sheets"
    writing = ("evaluate", *given, "--subjects", subjects, "--sheets", folder)
    assert command(*writing)[0] == 0
    text = (sheet := folder / "sheet-1.csv").read_text("utf-8-sig")
    header, *rows = csv.reader(text.splitlines())
    assert not any(method in text for method in METHODS)
    assert {row[4] for row in rows} == {"'=1+1 lift"}
    write(sheet, ",".join(header), ([*row[:5], 5 if row[3] == "u11" else 1, 2, 3, ""] for row in rows))
    table = json.loads(command("evaluate", "--ratings", folder, "--json")[1])
    assert table["followers"] == {"A": 1.4, "B": 2, "C": 3, "D": None, "rated": 10}
    assert table["similar"]["A"] == 1
    assert "1.400" in command("evaluate", "--ratings", folder)[1]
    assert "already" in command(*writing)[2]
    write(sheet, ",".join(header), [[*rows[0][:5], 6, 1, 1, 1]])
    assert "line 2" in command("evaluate", "--ratings", folder)[2]


@pytest.fixture
def x(monkeypatch):
    follows = {name: [*followees] for name, followees in FOLLOWS.items()} | {"me": ["c"]}
    follows["d"][:0] = [f"other{number}" for number in range(1000)]
    posts = [*[(name, "lift") for name in "abcd"] * 30, ("e", "lift")]
    stand_in = StandIn(posts, follows, dict(zip("abcde", FOLLOWERS.tolist(), strict=True)))
    with stand_in.serving() as stand_in.url:
        monkeypatch.setenv("X_API_URL", stand_in.url)
        monkeypatch.setenv("X_BEARER_TOKEN", TOKEN)
        yield stand_in


def test_x_says_the_cost_first_then_pages_and_resumes(command, x, tmp_path):
    asking = ("lift", "--x", "--method", "common", "--json")
    status, _, said = command(*asking, "--budget", 3)
    assert (status, len(x.requests)) == (1, 2)
    assert "about 6 more requests" in said
    x.faults[5] = 403
    assert "resumes" in command(*asking)[2]
    found = scores(command(*asking))
    assert [found[name] for name in "abcde"] == pytest.approx(COMMON, abs=1e-6)
    assert len(x.requests) == 2 + 6 + 1
    assert not any(TOKEN in path.read_text() for path in tmp_path.rglob("*.json"))
    command(*asking, "--fresh")
    assert len(x.requests) == 9 + 8


def test_x_with_an_asker_and_a_protected_account(command, x):
    x.protected.add("d")
    assert set(scores(command("lift", "--x", "--as", "@Me", "--json"))) == set("abde")
    assert "no user @absent" in command("lift", "--x", "--as", "absent")[2]
    assert scores(command('from:a "OR', "--x", "--json")) == {}
    assert x.requests[-1][1]["query"] == '"from:a" "OR" -is:retweet'


def test_x_is_waited_for(x, tmp_path):
    x.faults, waits = {1: 429, 2: 503}, []
    environment = {"X_API_URL": x.url, "X_BEARER_TOKEN": TOKEN}
    with closing(XClient(environment, tmp_path, 5, print, waits.append)) as client:
        assert client.get("get_user", username="a")["data"]["username"] == "a"
    assert waits == [pytest.approx(600, abs=5), 2]


@pytest.mark.parametrize("token", ["", "my-secret", "my-secret\nmore"])
def test_a_wrong_token_is_never_shown(command, x, monkeypatch, token):
    monkeypatch.setenv("X_BEARER_TOKEN", token)
    status, _, said = command("lift", "--x")
    assert status == 1
    assert "X_BEARER_TOKEN" in said
    assert "secret" not in said
