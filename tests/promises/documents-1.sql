PRAGMA application_id = 1112228420;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE contents (document TEXT PRIMARY KEY REFERENCES documents ON DELETE CASCADE, content BLOB NOT NULL);
INSERT INTO "contents" VALUES('garden',X'4F70656E2074686520676174652E20436C6F73652069742E');
CREATE TABLE documents (
    id          TEXT PRIMARY KEY,
    title       TEXT NOT NULL,
    name        TEXT NOT NULL,     -- Of the file. Its suffix tells the format.
    digest      TEXT NOT NULL,     -- Of its content.
    source_lang TEXT NOT NULL,
    warnings    TEXT NOT NULL,     -- As JSON.
    time        TEXT NOT NULL,     -- Of the last edit: ISO 8601, in UTC.
    revision    INTEGER NOT NULL,  -- Rises with each change to its rows.
    followed    TEXT NOT NULL,     -- The token of each layer's last change, when its rows were last marked as stale.
    delivered   TEXT NOT NULL      -- The digest of its last download.
);
INSERT INTO "documents" VALUES('garden','Garden','garden.txt','9866bf1a7468aad65ce7643b3882a955dfeaa43cc3a9b53eecafcf1f2f6e1f62','en','[]','2026-12-31T01:32:39.669+00:00',1,'','');
CREATE TABLE edits (id TEXT NOT NULL UNIQUE);
INSERT INTO "edits" VALUES('edit');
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
INSERT INTO "rows" VALUES('garden',0,'Open the gate.','','["Open the gate."]',3,'Buka pagar.','confirmed',0,0,NULL,'{}','null','0123456789abcdef','tab',1,NULL,1);
INSERT INTO "rows" VALUES('garden',1,'Close it.','','["Close it."]',2,'Tutup ia.','draft',1,0,'Close ia.','{"confidence": 0.5}','null','','',0,NULL,1);
CREATE INDEX rows_by_revision ON rows (document, revision);
COMMIT;
