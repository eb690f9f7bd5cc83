-- Every row carries the change that added it. `checksums.py` says what each table's checksum covers.

CREATE TABLE languages (source TEXT NOT NULL, target TEXT NOT NULL);

CREATE TABLE changes (
    number  INTEGER PRIMARY KEY,
    token   TEXT NOT NULL,     -- Random: tells this change from one that was undone, or made in a copy.
    time    TEXT NOT NULL,     -- ISO 8601, in UTC.
    action  TEXT NOT NULL,
    summary TEXT NOT NULL,
    mark    INTEGER NOT NULL,  -- The fold mark: the arrays hold the bank as it was after that change.
    checksum INTEGER NOT NULL DEFAULT 0
);

-- What each change was asked to do, as JSON. `requests.py` describes it.
CREATE TABLE requests (change INTEGER PRIMARY KEY, request TEXT NOT NULL, checksum INTEGER NOT NULL DEFAULT 0);

-- The changes that can be redone, the last turn first. Their rows stay until another change is made.
CREATE TABLE undone (
    turn        INTEGER PRIMARY KEY,
    number      INTEGER NOT NULL,
    token       TEXT NOT NULL,
    time        TEXT NOT NULL,
    action      TEXT NOT NULL,
    summary     TEXT NOT NULL,
    mark        INTEGER NOT NULL,
    marks       TEXT NOT NULL,  -- As JSON, the number and the fold mark of itself and of each later change.
    checksum    INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE examples (
    number       INTEGER PRIMARY KEY,
    change       INTEGER NOT NULL,
    removed      INTEGER,           -- The change that removed it, or 0 if it is dormant: undone, or offered in vain.
    digest       INTEGER NOT NULL,  -- A hash of the folded source.
    kind         TEXT NOT NULL,
    source       TEXT NOT NULL,
    target       TEXT NOT NULL,
    origin       TEXT NOT NULL,
    context      TEXT NOT NULL,
    name         TEXT NOT NULL,
    count        INTEGER NOT NULL,
    annotator    TEXT NOT NULL,
    source_words BLOB NOT NULL,     -- For each word: start, end, head, link and pos, as little-endian 16-bit integers.
    target_words BLOB NOT NULL,
    given        TEXT,              -- As JSON, the lemmas and relations, or the whole S-SSTC, if the words do not say all.
    revised      INTEGER NOT NULL DEFAULT 0,  -- Whether its origin had translated its source otherwise before.
    file         TEXT NOT NULL DEFAULT '',    -- The name of the file that brought it, unless that is its origin.
    checksum     INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX examples_by_digest ON examples (digest);
CREATE INDEX examples_by_change ON examples (change);
CREATE INDEX examples_by_removal ON examples (removed) WHERE removed IS NOT NULL;
CREATE INDEX examples_with_given ON examples (number) WHERE given IS NOT NULL;

-- What examples had before a change annotated them again in place. Undoing that change swaps the two.
CREATE TABLE old_annotations (
    change       INTEGER NOT NULL,
    example      INTEGER NOT NULL,
    annotator    TEXT NOT NULL,
    source_words BLOB NOT NULL,
    target_words BLOB NOT NULL,
    given        TEXT,
    checksum     INTEGER NOT NULL DEFAULT 0,  -- The example's, with this annotation.
    PRIMARY KEY (change, example)
);

-- Sentences in the target language alone. A change that adds or removes any moves the fold mark up to itself.
CREATE TABLE monolingual (
    number  INTEGER PRIMARY KEY,
    change  INTEGER NOT NULL,
    removed INTEGER,
    text    TEXT NOT NULL,
    origin  TEXT NOT NULL,
    file    TEXT NOT NULL,
    checksum INTEGER NOT NULL DEFAULT 0
);

-- Each file that was read has a name of its own in the bank, and a real path.
CREATE TABLE files (name TEXT PRIMARY KEY, path BLOB NOT NULL);

-- The newest row of a profile holds. The profile '' is the bank's own: a JSON object of what tuning adds to each
-- feature's default weight. Another is an object of "weights", which are added to the bank's, "steering" and
-- "topics": [telling, pulls]. It is null where the profile was removed.
CREATE TABLE weights (
    change INTEGER NOT NULL, profile TEXT NOT NULL, weights TEXT NOT NULL, checksum INTEGER NOT NULL DEFAULT 0
);

-- The learned score of a translation element is the sum of its gains. They go when their example is removed.
-- A named profile has one gain an element, with no example, in the change of its weights.
CREATE TABLE gains (
    change  INTEGER NOT NULL,
    profile TEXT NOT NULL,
    example INTEGER,
    source  TEXT NOT NULL,
    target  TEXT NOT NULL,
    gain    REAL NOT NULL,
    checksum INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX gains_by_change ON gains (change);

-- For merging, which `stamps.py` describes: the stamp of each change, and those that merges have taken over.
CREATE TABLE stamps (
    stamp   TEXT NOT NULL,
    change  INTEGER NOT NULL,  -- The change that made it or took it over. For an undo's, the number of the next change.
    by_undo INTEGER NOT NULL,
    pending TEXT               -- For one that was taken over, the keys of the rows that were left in conflict, as JSON.
);
CREATE INDEX stamps_by_change ON stamps (change);

-- A row counts as added by its own change, unless a merge or an undo has said otherwise here. The newest holds.
-- The events of erased rows stay, with the key 0.
CREATE TABLE row_stamps (
    key     INTEGER NOT NULL,  -- The number of an example, or minus that of a monolingual sentence.
    change  INTEGER NOT NULL,
    by_undo INTEGER NOT NULL,
    stamp   TEXT NOT NULL,
    old_key INTEGER NOT NULL   -- The row's key in the copy that made the stamp.
);
