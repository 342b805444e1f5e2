"""The store's tables. A migration that has been released is never edited: add another."""

from sqlite_utils import Database, Migrations

migrations = Migrations("wheelchair")


@migrations()
def m001_records(database: Database) -> None:
    # The set of records is the truth. The other tables hold what follows from it, and number things for the arrays.
    database.table("records").create(
        {"seq": int, "digest": str, "id": str, "kind": str, "counter": int}
        | {"envelope": bytes, "signature": bytes, "body": bytes},
        pk="seq",
        not_null={"digest", "id", "kind", "counter", "envelope", "signature"},
        strict=True,
    )
    database.table("records").create_index(["digest"], unique=True)
    database.table("records").create_index(["id"])

    database.table("people").create({"number": int, "key": str}, pk="number", not_null={"key"}, strict=True)
    database.table("people").create_index(["key"], unique=True)

    # `record` is the revision in force: null once withdrawn, or while only votes on the post have arrived.
    # `changed` is the `seq` of the last record that bore on the row.
    shared = {"number": int, "id": str, "record": int, "changed": int, "time_s": int}
    own_columns = {
        "posts": {"author": int, "genre": str, "lat": float, "lon": float},
        "votes": {"post": int, "voter": int, "value": int},
    }
    for name, columns in own_columns.items():
        table = database.table(name)
        table.create(shared | columns, pk="number", not_null={"id", "changed"}, strict=True)  # type: ignore[operator]
        table.create_index(["id"], unique=True)
        table.create_index(["changed"])


@migrations()
def m002_photos_sources_and_bookmarks(database: Database) -> None:
    # `source` is null unless the post was imported; `agree` and `disagree` are the votes that it had there.
    for name, kind in {"variety": int, "source": str, "agree": int, "disagree": int, "gist": str}.items():
        database.table("posts").add_column(name, kind)
    database.table("votes").add_column("about", str)
    database.table("votes").create_index(["post"])
    database.table("bookmarks").create({"name": str, "value": int}, pk="name", strict=True)
    database.table("photos").create(
        {"post": str, "hash": str, "jpeg": bytes}, pk=("post", "hash"), not_null={"post", "hash", "jpeg"}, strict=True
    )


@migrations()
def m003_follows(database: Database) -> None:
    # A row stays once its follow has ended, with no follower, so that a reader of changes learns of that.
    table = database.table("follows")
    columns = {"number": int, "id": str, "record": int, "changed": int, "follower": int, "followee": int}
    table.create(columns, pk="number", not_null={"id", "changed"}, strict=True)
    table.create_index(["id"], unique=True)
    table.create_index(["changed"])
    table.create_index(["follower"])


@migrations()
def m004_sharing(database: Database) -> None:
    # `ends` marks a record that never had a body. `state` is `waiting`, `photos`, `sent`, `refused` or `kept`.
    for name, kind in {"author": str, "ends": int, "private": int, "state": str, "received_s": int}.items():
        database.table("records").add_column(name, kind)
    database.execute(
        """update records set author = cast(envelope as text) ->> 'author',
           ends = cast(envelope as text) ->> 'body_hash' is null,
           private = coalesce(cast(body as text) ->> 'private', 0)"""
    )
    database.execute("update records set state = iif(private or kind = 'import', 'kept', 'waiting')")
    database.table("records").create_index(["author"])
    database.execute("create index outbox on records (state, author, ends) where state in ('waiting', 'photos')")
    for table in ("posts", "votes"):
        database.table(table).add_column("received_s", int)
    database.table("photos").create_index(["hash"])
    database.table("barred").create({"name": str}, pk="name", strict=True)  # keys, posts and photos
    database.table("notes").create({"name": str, "text": str}, pk="name", strict=True)
