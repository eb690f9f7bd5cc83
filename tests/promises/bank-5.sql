PRAGMA application_id = 1397969987;
PRAGMA user_version = 5;
BEGIN TRANSACTION;
CREATE TABLE changes (
    number  INTEGER PRIMARY KEY,
    token   TEXT NOT NULL,     -- Random: tells this change from one that was undone, or made in a copy.
    time    TEXT NOT NULL,     -- ISO 8601, in UTC.
    action  TEXT NOT NULL,
    summary TEXT NOT NULL,
    mark    INTEGER NOT NULL,  -- The fold mark: the arrays hold the bank as it was after that change.
    checksum INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "changes" VALUES(1,'14354e019e274bac','2026-12-26T11:16:07+00:00','create','en to ms',1,1781948973);
INSERT INTO "changes" VALUES(2,'dc51756467e8c6a7','2026-12-26T11:16:17+00:00','import','5 examples, 1 entry from garden',2,1134365224);
INSERT INTO "changes" VALUES(3,'037d89d28df0b4cd','2026-12-26T11:16:17+00:00','import','term: hedge → pagar hidup',3,2314821081);
INSERT INTO "changes" VALUES(4,'f6ee3c4dd4949e25','2026-12-26T11:17:10+00:00','learn','correction: open the shed → buka bangsal',4,917169759);
INSERT INTO "changes" VALUES(5,'c64518146602014a','2026-12-26T11:17:11+00:00','learn','correction: close → dekat',5,250276331);
INSERT INTO "changes" VALUES(6,'8193a47fdab3f1ad','2026-12-26T11:17:11+00:00','remove','example: a weed → rumpai',6,1013327576);
INSERT INTO "changes" VALUES(7,'380a4e76462d50f9','2026-12-26T11:17:14+00:00','tune','chrF 100.0 to 100.0 on 1 sentence',6,2704986298);
INSERT INTO "changes" VALUES(8,'be9958931f3096f2','2026-12-26T11:17:14+00:00','import','profile doors: from a bank of en',6,4162444498);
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
    given        TEXT,              -- As JSON, the lemmas or the whole S-SSTC, where it says more than the words do.
    revised      INTEGER NOT NULL DEFAULT 0,  -- Whether its origin had translated its source otherwise before.
    file         TEXT NOT NULL DEFAULT '',    -- The name of the file that brought it, unless that is its origin.
    checksum     INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "examples" VALUES(1,2,NULL,-4957215681840290866,'example','open the gate','buka pagar','garden','','',1,'given',X'00000400FFFF00001000050008000200FFFF060009000D00000001000800',X'00000400FFFF0000000005000A00000001000000',NULL,0,'garden.tsv',1515453931);
INSERT INTO "examples" VALUES(2,2,NULL,-763064534152330471,'example','close the gate','tutup pagar','garden','','',1,'given',X'00000500FFFF00001000060009000200FFFF06000A000E00000001000800',X'00000500FFFF0000000006000B00000001000000',NULL,0,'garden.tsv',1966151662);
INSERT INTO "examples" VALUES(3,2,NULL,-7272475215161671203,'example','the old gate','pintu lama','garden','','',1,'given',X'000003000200FFFF06000400070002000000010008000C00FFFF01000800',X'00000500FFFF0100000006000A00000000000000',NULL,1,'garden.tsv',3001009951);
INSERT INTO "examples" VALUES(4,2,6,802932530888128233,'example','a weed','rumpai','garden','','',1,'given',X'000001000100FFFF060002000600FFFF00000100',X'00000600FFFF00000000',NULL,0,'garden.tsv',120801361);
INSERT INTO "examples" VALUES(5,2,NULL,944449604067278851,'example','turn it off','padamkan ia','','','',1,'given',X'00000400FFFF000000000500070000000100000008000B00000000000000',X'00000800FFFF0000000009000B00000001000000','[[["turn_off","0_1+2_3","0_3",1,""],["it","1_2","1_2",0,""]],[["padamkan","0_1","0_2",1,""],["ia","1_2","1_2",0,""]],[["0_1+2_3","0_1"],["1_2","1_2"]],[["0_3","0_2"]]]',0,'',596192958);
INSERT INTO "examples" VALUES(6,2,NULL,4919036733953446112,'entry','ladder','tangga','','','',1,'built-in',X'00000600FFFF00000800',X'00000600FFFF00000000',NULL,0,'',3904907219);
INSERT INTO "examples" VALUES(7,3,NULL,3096221381258207196,'term','hedge','pagar hidup','glossary','','',1,'built-in',X'00000500FFFF00000800',X'00000500FFFF0000000006000B00000000000000',NULL,0,'',2241329081);
INSERT INTO "examples" VALUES(8,4,NULL,-1811064804836322579,'correction','open the shed','buka bangsal','correction','','',1,'built-in',X'00000400FFFF00001000050008000200FFFF060009000D00000002000100',X'00000400FFFF0000000005000C00000002000000',NULL,0,'',4161384310);
INSERT INTO "examples" VALUES(9,5,NULL,-5126666063539514314,'correction','close','dekat','correction','distance','',1,'built-in',X'00000500FFFF00001000',X'00000500FFFF00000000',NULL,0,'',3156335457);
INSERT INTO "examples" VALUES(10,9,0,-4957215681840290866,'example','open the gate','buka pagar','garden','','',1,'given',X'00000400FFFF00001000050008000200FFFF060009000D00000001000800',X'00000400FFFF0000000005000A00000001000000',NULL,0,'',3448991938);
INSERT INTO "examples" VALUES(11,9,0,674576602202546136,'example','a rake','pencakar','garden','','',1,'built-in 2',X'000001000100FFFF060002000600FFFF01000800',X'00000800FFFF01000800',NULL,0,'',1840455045);
INSERT INTO "examples" VALUES(12,10,0,-4957215681840290866,'example','open the gate','bukalah pagar','garden','','',1,'given + built-in 2',X'00000400FFFF00001000050008000200FFFF060009000D00000001000800',X'00000700FFFF0000100008000D00000001000800',NULL,0,'garden.tsv',3176701043);
CREATE TABLE files (name TEXT PRIMARY KEY, path BLOB NOT NULL);
INSERT INTO "files" VALUES('garden.tsv',X'2F6D656D6F726965732F67617264656E2E747376');
CREATE TABLE gains (
    change  INTEGER NOT NULL,
    profile TEXT NOT NULL,
    example INTEGER,
    source  TEXT NOT NULL,
    target  TEXT NOT NULL,
    gain    REAL NOT NULL,
    checksum INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "gains" VALUES(4,'',8,'the','',0.25,4288434621);
INSERT INTO "gains" VALUES(4,'',8,'shed','shed',-1.0,3427506660);
INSERT INTO "gains" VALUES(4,'',8,'open','buka',0.25,4081337197);
INSERT INTO "gains" VALUES(4,'',8,'shed','bangsal',2.0,1719751803);
INSERT INTO "gains" VALUES(8,'doors',NULL,'','pintu',20.0,576023902);
CREATE TABLE languages (source TEXT NOT NULL, target TEXT NOT NULL);
INSERT INTO "languages" VALUES('en','ms');
CREATE TABLE monolingual (
    number  INTEGER PRIMARY KEY,
    change  INTEGER NOT NULL,
    removed INTEGER,
    text    TEXT NOT NULL,
    origin  TEXT NOT NULL,
    file    TEXT NOT NULL,
    checksum INTEGER NOT NULL DEFAULT 0
);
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
CREATE TABLE requests (change INTEGER PRIMARY KEY, request TEXT NOT NULL, checksum INTEGER NOT NULL DEFAULT 0);
INSERT INTO "requests" VALUES(1,'{"examples":{},"sentences":{},"replace_terms":false}',2167588280);
INSERT INTO "requests" VALUES(2,'{"examples":{"added":[1,2,3,4,5,6]},"sentences":{},"replace_terms":false}',3316257016);
INSERT INTO "requests" VALUES(3,'{"examples":{"added":[7]},"sentences":{},"replace_terms":false}',3476996016);
INSERT INTO "requests" VALUES(4,'{"examples":{"added":[8]},"sentences":{},"replace_terms":false}',600205864);
INSERT INTO "requests" VALUES(5,'{"examples":{"added":[9]},"sentences":{},"replace_terms":false}',1262200943);
INSERT INTO "requests" VALUES(6,'{"examples":{"removed":[4]},"sentences":{},"replace_terms":false}',2897803520);
INSERT INTO "requests" VALUES(7,'{"examples":{},"sentences":{},"replace_terms":false}',2230267916);
INSERT INTO "requests" VALUES(8,'{"examples":{},"sentences":{},"replace_terms":false}',2377785790);
INSERT INTO "requests" VALUES(9,'{"examples":{"removed":[],"offered":[10,11]},"sentences":{},"replace_terms":false}',3380302608);
INSERT INTO "requests" VALUES(10,'{"examples":{"earlier":[],"removed":[1],"added":[12]},"sentences":{},"replace_terms":false}',668015528);
CREATE TABLE row_stamps (
        key INTEGER NOT NULL, change INTEGER NOT NULL, by_undo INTEGER NOT NULL, stamp TEXT NOT NULL,
        old_key INTEGER NOT NULL
    );
INSERT INTO "row_stamps" VALUES(4,11,1,'d1fb0dae4fb613f3',4);
CREATE TABLE stamps (stamp TEXT NOT NULL, change INTEGER NOT NULL, by_undo INTEGER NOT NULL, pending TEXT);
INSERT INTO "stamps" VALUES('0b9eeaf07affb030',1,0,NULL);
INSERT INTO "stamps" VALUES('0918b3c46d34cbab',2,0,NULL);
INSERT INTO "stamps" VALUES('57010c32905dbfb6',3,0,NULL);
INSERT INTO "stamps" VALUES('3c701f8958bc8889',4,0,NULL);
INSERT INTO "stamps" VALUES('40ce4394d7eb1cae',5,0,NULL);
INSERT INTO "stamps" VALUES('8312d2213acbe1f7',6,0,NULL);
INSERT INTO "stamps" VALUES('336147c8adbe43bc',7,0,NULL);
INSERT INTO "stamps" VALUES('ed5cb80e4a8e7fe6',8,0,NULL);
INSERT INTO "stamps" VALUES('129a58eaf4822037',9,0,NULL);
INSERT INTO "stamps" VALUES('2320bedc9516e82c',10,0,NULL);
INSERT INTO "stamps" VALUES('d1fb0dae4fb613f3',11,1,NULL);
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
INSERT INTO "undone" VALUES(1,10,'7938b74562b41676','2026-12-30T06:58:13+00:00','edit','example: open the gate → bukalah pagar',10,'[[10, 10]]',1309330306);
INSERT INTO "undone" VALUES(2,9,'ef8976252e484857','2026-12-30T06:58:12+00:00','import','example: a rake → pencakar',9,'[[9, 9]]',1587209421);
CREATE TABLE weights (
    change INTEGER NOT NULL, profile TEXT NOT NULL, weights TEXT NOT NULL, checksum INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "weights" VALUES(7,'','{"language_model": 0.0, "words": 0.0, "rarity": 0.0, "lexical_forward": 0.0, "lexical_backward": 0.0, "preceded": 0.0, "followed": 0.0, "similarity": 0.0, "neighbour_bigrams": 0.0, "choice": 0.0, "origin_preference": 0.0, "fragments": 0.0, "connected": 0.0, "dropped": 0.0, "dropped_content": 0.0, "inserted": 0.0, "entry": 0.0, "slots": 0.0, "slotted_words": 0.0, "slotted_similarity": 0.0, "fit": 0.0, "swaps": 0.0, "swap_order": 0.0, "fragment_order": 0.0, "copied": 0.0, "copied_capital": 0.0, "corrected": 0.0, "learned": 0.0, "adapted": 0.0, "newest": 0.0, "insisted": 0.0, "chosen": 0.0}',304694825);
INSERT INTO "weights" VALUES(8,'doors','{"weights": {"words": 0.25}, "steering": 0.0, "topics": [{}, {}]}',1034437368);
CREATE INDEX examples_by_digest ON examples (digest);
CREATE INDEX examples_by_change ON examples (change);
CREATE INDEX examples_by_removal ON examples (removed) WHERE removed IS NOT NULL;
CREATE INDEX gains_by_change ON gains (change);
CREATE INDEX examples_with_given ON examples (number) WHERE given IS NOT NULL;
CREATE INDEX stamps_by_change ON stamps (change);
COMMIT;
