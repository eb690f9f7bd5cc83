PRAGMA application_id = 1397969987;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE changes (
    number  INTEGER PRIMARY KEY,
    token   TEXT NOT NULL,     -- Random: tells this change from one that was undone, or made in a copy.
    time    TEXT NOT NULL,     -- ISO 8601, in UTC.
    action  TEXT NOT NULL,
    summary TEXT NOT NULL,
    mark    INTEGER NOT NULL   -- The fold mark: the arrays hold the bank as it was after that change.
);
INSERT INTO "changes" VALUES(1,'14354e019e274bac','2026-12-26T11:16:07+00:00','create','en to ms',1);
INSERT INTO "changes" VALUES(2,'dc51756467e8c6a7','2026-12-26T11:16:17+00:00','import','5 examples, 1 entry from garden',2);
INSERT INTO "changes" VALUES(3,'037d89d28df0b4cd','2026-12-26T11:16:17+00:00','import','term: hedge → pagar hidup',3);
INSERT INTO "changes" VALUES(4,'f6ee3c4dd4949e25','2026-12-26T11:17:10+00:00','learn','correction: open the shed → buka bangsal',4);
INSERT INTO "changes" VALUES(5,'c64518146602014a','2026-12-26T11:17:11+00:00','learn','correction: close → dekat',5);
INSERT INTO "changes" VALUES(6,'e56d34ae7dea294d','2026-12-26T11:17:11+00:00','remove','example: a weed → rumpai',6);
INSERT INTO "changes" VALUES(7,'f83e885c943172df','2026-12-26T11:17:14+00:00','tune','chrF 100.0 to 100.0 on 1 sentence',6);
INSERT INTO "changes" VALUES(8,'5874efc4505fc334','2026-12-26T11:17:14+00:00','import','profile doors: from a bank of en',6);
CREATE TABLE examples (
    number       INTEGER PRIMARY KEY,
    change       INTEGER NOT NULL,
    removed      INTEGER,           -- The change that removed it.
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
    given        TEXT,              -- The S-SSTC as JSON, where it says more than the words do.
    revised      INTEGER NOT NULL DEFAULT 0,  -- Whether its origin had translated its source otherwise before.
    file         TEXT NOT NULL DEFAULT ''     -- The name of the file that brought it, unless that is its origin.
);
INSERT INTO "examples" VALUES(1,2,NULL,-4957215681840290866,'example','open the gate','buka pagar','garden','','',1,'given',X'00000400FFFF00001000050008000200FFFF060009000D00000001000800',X'00000400FFFF0000000005000A00000001000000',NULL,0,'garden.tsv');
INSERT INTO "examples" VALUES(2,2,NULL,-763064534152330471,'example','close the gate','tutup pagar','garden','','',1,'given',X'00000500FFFF00001000060009000200FFFF06000A000E00000001000800',X'00000500FFFF0000000006000B00000001000000',NULL,0,'garden.tsv');
INSERT INTO "examples" VALUES(3,2,NULL,-7272475215161671203,'example','the old gate','pintu lama','garden','','',1,'given',X'000003000200FFFF06000400070002000000010008000C00FFFF01000800',X'00000500FFFF0100000006000A00000000000000',NULL,1,'garden.tsv');
INSERT INTO "examples" VALUES(4,2,6,802932530888128233,'example','a weed','rumpai','garden','','',1,'given',X'000001000100FFFF060002000600FFFF00000100',X'00000600FFFF00000000',NULL,0,'garden.tsv');
INSERT INTO "examples" VALUES(5,2,NULL,944449604067278851,'example','turn it off','padamkan ia','','','',1,'given',X'00000400FFFF000000000500070000000100000008000B00000000000000',X'00000800FFFF0000000009000B00000001000000','[[["turn_off","0_1+2_3","0_3",1,""],["it","1_2","1_2",0,""]],[["padamkan","0_1","0_2",1,""],["ia","1_2","1_2",0,""]],[["0_1+2_3","0_1"],["1_2","1_2"]],[["0_3","0_2"]]]',0,'');
INSERT INTO "examples" VALUES(6,2,NULL,4919036733953446112,'entry','ladder','tangga','','','',1,'built-in',X'00000600FFFF00000800',X'00000600FFFF00000000',NULL,0,'');
INSERT INTO "examples" VALUES(7,3,NULL,3096221381258207196,'term','hedge','pagar hidup','glossary','','',1,'built-in',X'00000500FFFF00000800',X'00000500FFFF0000000006000B00000000000000',NULL,0,'');
INSERT INTO "examples" VALUES(8,4,NULL,-1811064804836322579,'correction','open the shed','buka bangsal','correction','','',1,'built-in',X'00000400FFFF00001000050008000200FFFF060009000D00000002000100',X'00000400FFFF0000000005000C00000002000000',NULL,0,'');
INSERT INTO "examples" VALUES(9,5,NULL,-5126666063539514314,'correction','close','dekat','correction','distance','',1,'built-in',X'00000500FFFF00001000',X'00000500FFFF00000000',NULL,0,'');
CREATE TABLE files (change INTEGER NOT NULL, name TEXT NOT NULL, path BLOB NOT NULL);
INSERT INTO "files" VALUES(2,'garden.tsv',X'2F6D656D6F726965732F67617264656E2E747376');
CREATE TABLE gains (
    change  INTEGER NOT NULL,
    profile TEXT NOT NULL,
    example INTEGER,
    source  TEXT NOT NULL,
    target  TEXT NOT NULL,
    gain    REAL NOT NULL
);
INSERT INTO "gains" VALUES(4,'',8,'the','',0.25);
INSERT INTO "gains" VALUES(4,'',8,'shed','shed',-1.0);
INSERT INTO "gains" VALUES(4,'',8,'open','buka',0.25);
INSERT INTO "gains" VALUES(4,'',8,'shed','bangsal',2.0);
INSERT INTO "gains" VALUES(8,'doors',NULL,'','pintu',20.0);
CREATE TABLE languages (source TEXT NOT NULL, target TEXT NOT NULL);
INSERT INTO "languages" VALUES('en','ms');
CREATE TABLE old_annotations (
    change       INTEGER NOT NULL,
    example      INTEGER NOT NULL,
    annotator    TEXT NOT NULL,
    source_words BLOB NOT NULL,
    target_words BLOB NOT NULL,
    given        TEXT,
    PRIMARY KEY (change, example)
);
CREATE TABLE weights (change INTEGER NOT NULL, profile TEXT NOT NULL, weights TEXT NOT NULL);
INSERT INTO "weights" VALUES(7,'','{"language_model": 0.0, "words": 0.0, "rarity": 0.0, "lexical_forward": 0.0, "lexical_backward": 0.0, "preceded": 0.0, "followed": 0.0, "similarity": 0.0, "neighbour_bigrams": 0.0, "choice": 0.0, "origin_preference": 0.0, "fragments": 0.0, "connected": 0.0, "dropped": 0.0, "dropped_content": 0.0, "inserted": 0.0, "entry": 0.0, "slots": 0.0, "slotted_words": 0.0, "slotted_similarity": 0.0, "fit": 0.0, "swaps": 0.0, "swap_order": 0.0, "fragment_order": 0.0, "copied": 0.0, "copied_capital": 0.0, "corrected": 0.0, "learned": 0.0, "adapted": 0.0, "newest": 0.0, "insisted": 0.0, "chosen": 0.0}');
INSERT INTO "weights" VALUES(8,'doors','{"weights": {"words": 0.25}, "steering": 0.0, "topics": [{}, {}]}');
CREATE INDEX examples_by_digest ON examples (digest);
CREATE INDEX examples_by_change ON examples (change);
CREATE INDEX examples_by_removal ON examples (removed) WHERE removed IS NOT NULL;
CREATE INDEX gains_by_change ON gains (change);
COMMIT;
