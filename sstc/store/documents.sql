-- The workbench's documents. `documents.py` says what each column of a row holds.

CREATE TABLE documents (
    id          TEXT PRIMARY KEY,
    title       TEXT NOT NULL,
    name        TEXT NOT NULL,     -- Of the file. Its suffix tells the format.
    digest      TEXT NOT NULL,     -- Of its content. Both are empty once an erasure has left only its rows.
    source_lang TEXT NOT NULL,
    warnings    TEXT NOT NULL,     -- As JSON.
    time        TEXT NOT NULL,     -- Of the last edit: ISO 8601, in UTC.
    revision    INTEGER NOT NULL,  -- Rises with each change to its rows.
    followed    TEXT NOT NULL,     -- The token of each layer's last change, when its rows were last marked as stale.
    delivered   TEXT NOT NULL      -- The digest of its last download.
);

CREATE TABLE contents (document TEXT PRIMARY KEY REFERENCES documents ON DELETE CASCADE, content BLOB NOT NULL);

CREATE TABLE rows (
    document       TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
    number         INTEGER NOT NULL,
    source         TEXT NOT NULL,
    context        TEXT NOT NULL,
    engine_sources TEXT NOT NULL,  -- As JSON.
    words          INTEGER NOT NULL,
    text           TEXT,
    state          TEXT NOT NULL,
    machine        INTEGER NOT NULL,
    stale          INTEGER NOT NULL,
    previous       TEXT,
    assessment     TEXT NOT NULL,  -- As JSON.
    outline        TEXT NOT NULL,  -- As JSON.
    correction     TEXT NOT NULL,
    author         TEXT NOT NULL,
    edited         INTEGER NOT NULL,
    displaced      TEXT,
    revision       INTEGER NOT NULL,
    PRIMARY KEY (document, number)
);
CREATE INDEX rows_by_revision ON rows (document, revision);

-- The latest edits that were made, so that one that is sent again is not made again.
CREATE TABLE edits (id TEXT NOT NULL UNIQUE);
