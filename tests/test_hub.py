"""The hub, on SQLite and on PostgreSQL, with real chairs' stores."""

import hashlib
import io
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import pytest
from PIL import Image

from routing.geo import Position
from tests.syncing import FAR, HERE, NOW_S, Hub, resigned
from tests.test_photos import photo
from wheelchair.errors import NotFoundError, NotReadyError, RefusalError
from wheelchair.hub import backups, judging, moderating
from wheelchair.hub.tables import sqlite_url
from wheelchair.posts.photos import rebuilt
from wheelchair.store.bodies import PostBody, Source
from wheelchair.store.pseudonyms import pseudonym
from wheelchair.sync.member import Member
from wheelchair.sync.wire import Ask, Photo, packed

DAY_S = 86_400
JPEG = rebuilt(photo((64, 48)))
NAME = hashlib.sha256(JPEG).hexdigest()


def body(comment="", **more):
    return PostBody(time_s=int(NOW_S), genre="works", lat_e7=507_700_000, lon_e7=60_800_000, comment=comment, **more)


def test_a_post_its_photo_a_vote_and_a_follow_reach_the_other_chair(hub, chair):
    first, second = chair(hub), chair(hub)
    first.pen.add_photo(post := first.post("工事 🚧"), JPEG)
    first.sync(hub)
    pages = []
    second.sync(lambda ask: pages.append(hub(ask)) or pages[-1])
    assert (second.comments(), second.board.store.photo(post, NAME)) == (["工事 🚧"], JPEG)
    assert [(bool(page.records), bool(page.photos)) for page in pages[:2]] == [(True, False), (False, True)]
    second.vote(post)
    second.pen.follow(first.key, True)
    second.sync(hub)
    first.sync(hub)
    assert "1 newcomer agrees" in first.posts()[post].reasons
    assert first.board.store.followed_by(second.key) == {first.board.store.person_number(first.key)}


def test_a_chair_takes_its_area_and_what_scores_the_authors_there(hub, chair):
    traveller, stranger, local = chair(hub, FAR), chair(hub, FAR), chair(hub)
    traveller.pen.add_photo(abroad := traveller.post("abroad"), JPEG)
    stranger.post("stranger")
    for each in (traveller, stranger):
        each.sync(hub)
    stranger.vote(abroad)
    stranger.sync(hub)
    local.sync(hub)
    assert local.comments() == []
    traveller.post("visit", at=HERE)
    traveller.sync(hub)
    local.sync(hub)
    assert local.comments() == ["abroad", "visit"]
    assert "1 newcomer agrees" in local.posts()[abroad].reasons
    assert local.board.store.photo(abroad, NAME) is None
    local.at = FAR  # a new map
    local.sync(hub)
    assert (len(local.posts()), local.board.store.photo(abroad, NAME)) == (3, JPEG)


def test_no_reader_passes_a_record_that_is_still_being_committed(hub, chair):
    slow, quick, reader = chair(hub), chair(hub), chair()
    quick.post("quick")
    with ThreadPoolExecutor() as pool, closing(Hub(hub.url)) as other_worker:
        with hub.database.writing() as write:
            judging.judge_record(write, slow.pen.rider.post(body("slow")), NOW_S)
            racing = pool.submit(quick.sync, other_worker)
            wait([racing], 0.7)  # long enough for it to commit, if nothing held it back
            reader.sync(other_worker)
        racing.result()
    reader.sync(hub)
    assert reader.comments() == ["quick", "slow"]


def test_many_writers_and_a_reader_at_once_lose_nothing(hub, chair):
    writers, reader = [chair(hub) for _ in range(4)], chair()
    with ThreadPoolExecutor(4) as pool:
        racing = [pool.submit(lambda each: [(each.post(), each.sync(hub)) for _ in range(8)], it) for it in writers]
        while wait(racing, 0).not_done:
            reader.sync(hub, most=3)
    assert [len(each.result()) for each in racing] == [8] * 4
    reader.sync(hub)
    assert len(reader.posts()) == 32


def test_each_bad_record_gets_its_verdict_and_blocks_nothing(hub, chair):
    rider, outsider = chair(hub).pen.rider, chair().pen.rider
    good, other = rider.post(body("good")), rider.post(body("other"))
    envelope, signature, text, _ = packed(other)
    huge = '{"time_s": 0, "padding": "' + "x" * 50_000 + '"}'
    source = Source(name="list", id="1")
    cases = [
        ("refused", (envelope, good.signature.hex(), text, None)),  # forged
        ("refused", (envelope, signature, text.replace("other", "changed"), None)),
        ("refused", (envelope, signature, None, None)),  # stripped
        ("refused", resigned(rider, other, id=good.envelope.id)),
        ("refused", resigned(rider, other, huge, kind="poll", body_hash=hashlib.sha256(huge.encode()).hexdigest())),
        ("refused", resigned(rider, other, "\1", kind="poll", body_hash=hashlib.sha256(b"\1").hexdigest())),
        ("refused", rider.post(body(private=True))),
        ("refused", rider.imported(source, body(source=source))),
        ("refused", rider.decree("removal", good.envelope.id)),
        ("refused", outsider.decree("enrolment", outsider.name)),
        *(("refused", junk) for junk in (None, 7, "text", [], ["{", "zz", None, None], [[[]]], {"a": 1})),
        ("retry", outsider.post(body("uninvited"))),
        ("retry", resigned(rider, other, version="wheelchair-record/2")),
        ("accepted", resigned(rider, other, kind="poll")),  # unknown, and kept
        ("accepted", good),
        ("accepted", good),
    ]
    assert hub.verdicts(*(record for _, record in cases)) == [verdict for verdict, _ in cases]
    reader = chair()
    assert (reader.sync(hub).dropped, reader.comments()) == (0, ["good"])
    assert reader.board.store.latest(other.envelope.id).kind == "poll"


def test_a_replay_changes_nothing_and_costs_its_author_nothing(hub, chair, monkeypatch):
    monkeypatch.setattr(judging, "RECORDS_A_DAY", 3)
    rider, reader = chair(hub).pen.rider, chair()
    first = rider.post(body("first"))
    hub.verdicts(first, rider.revised(first.envelope, body("second")))
    before = hub.everything()
    assert hub.verdicts(*[first] * 50) == ["accepted"] * 50
    assert hub.everything() == before
    assert hub.verdicts(rider.post(body("third"))) == ["accepted"]
    reader.sync(hub)
    assert reader.comments() == ["second", "third"]


def test_a_key_past_its_limit_waits_for_tomorrow_and_can_still_withdraw(hub, chair, monkeypatch):
    monkeypatch.setattr(judging, "RECORDS_A_DAY", 2)
    rider, reader = chair(hub), chair()
    first, *_ = [rider.post(str(number)) for number in range(3)]
    assert "tomorrow" in rider.sync(hub).problem
    rider.pen.withdraw(first)
    rider.sync(hub)
    reader.sync(hub)
    assert reader.comments() == ["1"]
    hub.now_s += DAY_S
    rider.sync(hub)
    reader.sync(hub)
    assert reader.comments() == ["1", "2"]


def test_only_a_small_bare_photo_that_its_post_names_is_taken(hub, chair):
    rider = chair(hub).pen.rider
    Image.new("L", (9000, 9000)).save(bomb := io.BytesIO(), "JPEG")
    bad = [bomb.getvalue(), photo((64, 48), orientation=6), b"<svg/>"]
    post = rider.post(body(photos=tuple(hashlib.sha256(each).hexdigest() for each in bad)))
    ask = Ask(records=[packed(post)], photos=[Photo(post=post.envelope.id, jpeg=each) for each in (*bad, JPEG)])
    assert [each.verdict for each in hub(ask).verdicts] == ["accepted", *["refused"] * 4]


def test_an_invite_enrols_one_key_once_however_it_is_typed(hub, chair):
    first, second = chair().key, chair().key
    code, late = moderating.invite(hub.database, 2, NOW_S)
    for _ in range(2):
        moderating.enrol(hub.database, first, f" {code.lower().replace('-', ' ')}\n", NOW_S)
    for each, now_s in ((code, NOW_S), ("", NOW_S), (late, NOW_S + 31 * DAY_S)):
        with pytest.raises(RefusalError, match="mistyped, used or expired"):
            moderating.enrol(hub.database, second, each, now_s)
    assert code.encode() not in hub.everything()


@pytest.mark.parametrize("how", ["withdraw", "make private", "erase", "remove", "revoke"])
def test_what_is_erased_leaves_every_disk_and_cannot_come_back(hub, chair, how):
    author, reader = chair(hub), chair(hub)
    author.pen.add_photo(post := author.post("a secret"), JPEG)
    author.post("mine alone", private=True)
    stale = author.board.store.records_since(0, 9)[1][1]
    for each in (author, reader):
        each.sync(hub)
    assert all(b"a secret" in each and JPEG in each for each in (hub.everything(), reader.disk()))
    {
        "withdraw": lambda: author.pen.withdraw(post),
        "make private": lambda: author.pen.correct(post, {"private": True}),
        "erase": Member(author.data).erase,
        "remove": lambda: moderating.remove(hub.database, post[:8], NOW_S),
        "revoke": lambda: moderating.revoke(hub.database, author.key[:8], NOW_S, erase=True),
    }[how]()
    author.is_joined = False  # taking back needs no membership
    author.sync(hub)
    hub(Ask(records=[packed(stale)], photos=[Photo(post=post, jpeg=JPEG)]))
    reader.sync(hub)
    reader.board.store.add([stale], {NAME: JPEG})
    assert not any(b"a secret" in each or JPEG in each for each in (hub.everything(), reader.disk()))
    assert reader.comments() == []
    # A moderator's word does not reach into the author's own chair.
    stays = how in ("make private", "remove", "revoke")
    assert author.comments() == ["a secret"] * stays + ["mine alone"]
    assert all(each.is_own for each in author.posts().values())
    assert author.board.store.photo(post, NAME) == (JPEG if stays else None)


def test_flags_make_a_queue_that_only_moderators_see(hub, chair):
    author, offended = chair(hub), chair(hub)
    author.pen.add_photo(post := author.post("rude"), JPEG)
    for each in (author, offended):
        each.sync(hub)
    offended.pen.flag(post, "offensive")
    for each in (offended, author):
        each.sync(hub)
    assert [(each.post, each.reasons) for each in moderating.queue(hub.database)] == [(post, {"offensive": 1})]
    assert offended.key.encode() not in author.disk()
    moderating.dismiss(hub.database, post)
    assert moderating.queue(hub.database) == []
    offended.pen.flag(post, "photo")
    offended.sync(hub)
    assert len(moderating.queue(hub.database)) == 1
    moderating.remove(hub.database, post, NOW_S, only_photos=True)
    offended.sync(hub)
    assert (moderating.queue(hub.database), offended.comments()) == ([], ["rude"])
    assert JPEG not in offended.disk() + hub.everything()
    with pytest.raises(NotFoundError):
        moderating.remove(hub.database, "%" * 8, NOW_S)


def test_a_lost_key_writes_no_more_and_its_posts_stay(hub, chair):
    lost, reader = chair(hub), chair()
    lost.post("before")
    lost.sync(hub)
    moderating.revoke(hub.database, pseudonym(lost.key).upper(), NOW_S)
    lost.post("after")
    assert "revoked" in lost.sync(hub).problem
    with pytest.raises(RefusalError, match="revoked"):
        hub.enrol(lost.key)
    reader.sync(hub)
    assert reader.comments() == ["before"]


def test_a_post_from_the_future_ages_from_when_the_hub_got_it(hub, chair):
    hub.now_s -= 300 * DAY_S
    author, reader = chair(hub), chair()
    author.skew_s = 900 * DAY_S
    post = author.post()
    for each in (author, reader):
        each.sync(hub)
    assert reader.posts()[post].is_cleared
    assert reader.posts()[post].credibility == author.posts()[post].credibility


def test_a_hub_publishes_imports_under_its_own_key(hub, chair):
    listed, reader = body("listed", source=Source(name="city", id="1")), chair()
    assert [moderating.publish(hub.database, "city", [listed], NOW_S) for _ in range(2)] == [1, 0]
    reader.sync(hub)
    (post,) = reader.posts().values()
    assert post.body.source.name == "city"
    for bodies in ([], [listed]):  # the list drops it, and has it again
        moderating.publish(hub.database, "city", bodies, NOW_S)
        reader.sync(hub)
        assert len(reader.posts()) == len(bodies)
    mended = chair()  # as from its spare store, which does not say where a record came from
    mended.board.store.add(reader.board.store.records_since(0, 9)[1])
    moderating.remove(hub.database, post.id, NOW_S)
    mended.sync(hub)
    assert mended.posts() == {}
    assert moderating.publish(hub.database, "city", [listed], NOW_S) == 0
    reader.sync(hub)
    assert reader.posts() == {}


@pytest.mark.parametrize("is_disk_lost", [False, True])
def test_a_restored_hub_gets_back_what_it_lost_even_after_it_has_regrown(hub, chair, tmp_path, is_disk_lost):
    old, reader = chair(hub), chair()
    gone = old.post("withdrawn since")
    old.sync(hub)
    backups.back_up(hub.database, file := tmp_path / "backup")
    old.pen.withdraw(gone)
    new = chair(hub)
    new.pen.add_photo(post := new.post("joined since"), JPEG)
    for each in (old, new, reader):
        each.sync(hub)
    with closing(Hub(sqlite_url(tmp_path / "other.sqlite") if is_disk_lost else hub.url)) as restored:
        backups.restore(restored.database, file)
        assert (b"withdrawn since" in restored.everything()) == is_disk_lost
        busy, fresh = chair(restored), chair()
        for _ in range(9):
            busy.post("regrown", at=Position(50.78, 6.09))
        for each in (busy, reader, new, fresh):  # but not the author who withdrew
            each.sync(restored)
    assert reader.comments() == fresh.comments() == ["joined since", *["regrown"] * 9]
    assert fresh.board.store.photo(post, NAME) == JPEG


def test_a_wrong_file_is_not_restored(hub, chair, tmp_path):
    rider = chair(hub)
    (text := tmp_path / "text").write_text("no backup" * 99)
    with closing(Hub(sqlite_url(tmp_path / "other.sqlite"))) as other:
        backups.back_up(other.database, tmp_path / "theirs")
    before = hub.everything()
    for file in (text, rider.data / "store.sqlite", tmp_path / "theirs"):
        with pytest.raises(RefusalError, match="backup of"):
            backups.restore(hub.database, file)
    assert hub.everything() == before


def test_a_sync_that_is_cut_goes_on_from_where_it_was(hub, chair):
    author, reader = chair(hub), chair()
    for _ in range(7):
        author.post()
    author.sync(hub)
    for held in (2, 4, 6):
        with pytest.raises(NotReadyError):
            reader.sync(hub.losing_reply(1), most=2)
        assert len(reader.posts()) == held


def test_a_key_that_is_named_as_a_photo_is_not_removed_with_it(hub, chair):
    rogue, innocent, reader = chair(hub), chair(hub), chair()
    innocent.post("innocent")
    rogue.pen.correct(post := rogue.post("rogue"), {"photos": (innocent.key, hub(Ask()).hub)})
    for each in (innocent, rogue):
        each.sync(hub)
    moderating.remove(hub.database, post, NOW_S, only_photos=True)
    reader.sync(hub)
    assert reader.comments() == ["innocent", "rogue"]


def test_a_restore_keeps_corrections_and_a_revoked_keys_withdrawal(hub, chair, tmp_path):
    author, reader, fresh = chair(hub), chair(), chair()
    corrected = author.post("a name")
    author.sync(hub)
    backups.back_up(hub.database, tmp_path / "backup")
    author.pen.correct(corrected, {"comment": "no name"})
    withdrawn, lost = author.post("withdrawn"), author.post("lost")
    for each in (author, reader):
        each.sync(hub)
    moderating.revoke(hub.database, author.key, NOW_S)
    author.pen.withdraw(withdrawn)
    author.sync(hub)
    backups.restore(hub.database, tmp_path / "backup")
    moderating.remove(hub.database, lost, NOW_S)
    for each in (reader, fresh):
        each.sync(hub)
        assert each.comments() == ["no name"]


def test_a_hub_that_is_only_read_does_not_learn_the_riders_key(hub, chair, tmp_path):
    (rider := chair(hub)).sync(hub)
    rider.is_joined, asked = False, []
    with closing(Hub(sqlite_url(tmp_path / "other.sqlite"))) as other:
        rider.sync(lambda ask: asked.append(ask) or other(ask), address="other")
    assert rider.key not in str(asked)
