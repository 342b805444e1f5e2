"""`wheelchair credibility`, the metrics, and the default model on real verdicts."""

import csv
import gzip
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from benchmarks.real_maps import vote_files
from credibility.metrics import Comparison
from credibility.models import MODELS
from routing.errors import TableError
from tests.running import refusal, run
from tests.test_paper import I
from wheelchair.evaluation.files import Dataset

POSTS = """post_id,author,genre,lat,lon,time,truth
1,a,toilet,35.6580,139.7016,10,1
2,a,toilet,35.6600,139.7000,20,0
3,b,toilet,35.6590,139.7030,30,
4,b,toilet,35.5420,139.4450,40,1
5,a,toilet,35.6075,139.6857,80,
6,a,steps,35.6580,139.7016,90,1
"""
VOTES = "post_id,voter,vote,time\n1,b,1,50\n2,b,-1,60\n3,c,1,100\n4,a,1,70\n5,b,0,110\n"


@pytest.fixture
def files(tmp_path):
    def written(posts=POSTS, votes=VOTES):
        (tmp_path / "posts.csv").write_text(posts)
        (tmp_path / "votes.csv").write_text(votes)
        return tmp_path / "posts.csv", tmp_path / "votes.csv"

    return written


def printed(*words):
    result = run("credibility", "score", *words)
    assert result.stderr == ""
    return {row["post_id"]: float(row["score"]) for row in csv.DictReader(result.stdout.splitlines())}


def test_the_command_gives_the_papers_worked_values_and_takes_its_constants(files):
    assert list(printed(*files(), "--model", "paper").values()) == pytest.approx(I, abs=5e-7)
    assert printed(*files(), "--model", "paper-no-geo", "--r-default", 0.5)["6"] == 0.5
    assert "--model paper" in refusal("credibility", "score", *files(), "--alpha", 1)


def test_scoring_never_reads_the_verdicts(files):
    assert printed(*files(POSTS.replace(",1\n", ",rubbish\n"))) == printed(*files())


def test_files_as_spreadsheets_save_them_give_the_same_arrays(files):
    clean = Dataset(*files())
    posts = "Survey\n\n" + POSTS.replace(",", ";").replace(".", ",").replace("post_id", "Post ID").replace(
        ";toilet", ";Toilet", 1
    )
    votes = VOTES.replace("1,b,1,50", "1.0,b,Yes,1970-01-01 00:00:50").replace("3,c", ",,,\n3, c") + "99,b,1,5\n"
    saved = Dataset(*files(posts, votes))
    assert (saved.posts.tolist(), saved.votes.tolist()) == (clean.posts.tolist(), clean.votes.tolist())
    assert saved.votes_left_out == 1


@pytest.mark.parametrize(
    ("posts", "votes", "cause"),
    [
        (POSTS + "2,c,steps,1,1,1,\n", VOTES, "line 3: the post_id '2' is blank or repeated"),
        (POSTS.replace("35.6600,139.7000", "139.7,35.66"), VOTES, "line 3: lat is '139.7', which is not a latitude"),
        (POSTS, VOTES + "1,c,5,0\n", "line 7: vote is '5', which is not 1, 0 or -1"),
        (POSTS, VOTES + "1,c,1,01/02/2024\n", "line 7: the time '01/02/2024' is ambiguous"),
        (VOTES, POSTS, "no header with the columns post_id,voter,vote"),
    ],
)
def test_a_bad_file_names_its_line_and_the_cause(files, posts, votes, cause):
    with pytest.raises(TableError, match=cause):
        Dataset(*files(posts, votes))


def test_evaluate_prints_every_model_the_papers_tables_and_a_plot(files, tmp_path):
    (tmp_path / "ratings.csv").write_text(
        "post_id,condition,rating\n"
        + "".join(f"{n},3,{1 + 20 * (score - 0.19) * k}\n" for n, score in enumerate(I, 1) for k in (1, 3))
    )
    words = "credibility", "evaluate", *files(), "--ratings", tmp_path / "ratings.csv"
    text = run(*words, "--plot", tmp_path / "calibration.svg").stdout
    assert all(word in text for word in (*MODELS, "Pearson", "Spearman", "AUC", "Brier", "Table 1", "Table 2"))
    assert "<svg" in (tmp_path / "calibration.svg").read_text()
    found = json.loads(run(*words, "--json").stdout)
    assert found["ratings"]["pearson"]["3"]["paper"] == pytest.approx(1)
    assert found["verdicts"]["voted"]["models"]["vote-share"]["auc"]["value"] == 1


@given(st.lists(st.tuples(st.integers(0, 5), st.booleans(), st.integers(0, 3)), max_size=30))
def test_the_weighted_metrics_are_those_of_the_repeated_rows(rows):
    scores, truth, weights = np.array([(0, 0, 1), (5, 1, 1), *rows], float).T
    found = Comparison(scores / 5, truth).metrics(weights)
    scores, truth = (np.repeat(each, weights.astype(int)) for each in (scores / 5, truth))
    wins = stats.mannwhitneyu(scores[truth == 1], scores[truth == 0]).statistic
    expected = (
        stats.pearsonr(scores, truth)[0],
        stats.spearmanr(scores, truth)[0],
        wins / truth.sum() / (1 - truth).sum(),
    )
    assert list(found.values()) == pytest.approx([*expected, np.mean((scores - truth) ** 2)])


def metrics(dataset, model, rows=True):
    rows &= ~np.isnan(truth := dataset.verdicts())
    return Comparison(MODELS[model](dataset.posts, dataset.votes)[rows], truth[rows]).metrics()


def test_against_the_seattle_verdicts(shared):
    dataset = Dataset(*vote_files("seattle"))
    is_voted = np.isin(np.arange(len(dataset.posts)), dataset.votes["post"])
    voted, unvoted = metrics(dataset, "default", is_voted.copy()), metrics(dataset, "default", ~is_voted)
    assert voted["auc"] >= 0.84
    assert unvoted["auc"] >= 0.75
    assert max(voted["brier"], unvoted["brier"]) <= 0.15


@pytest.mark.parametrize("name", ["rte", "duck", "product"])
def test_with_no_authors_or_places_it_does_as_well_as_dawid_skene(shared, name):
    dataset = Dataset(*vote_files(name))
    assert metrics(dataset, "dawid-skene")["auc"] > metrics(dataset, "vote-share")["auc"]
    assert metrics(dataset, "default")["auc"] >= metrics(dataset, "dawid-skene")["auc"] - 0.01


def test_shuffled_files_give_the_same_scores(shared, files):
    def shuffled(path):
        header, *rows = gzip.decompress(path.read_bytes()).decode().splitlines()
        return "\n".join([header, *np.random.default_rng(0).permutation(rows)])

    one, other = Dataset(*vote_files("seattle")), Dataset(*files(*map(shuffled, vote_files("seattle"))))
    for model in (MODELS["default"], MODELS["paper"]):
        assert {*zip(one.ids, model(one.posts, one.votes), strict=True)} == {
            *zip(other.ids, model(other.posts, other.votes), strict=True)
        }
