-- The rows that profile-2.json adds to bank-1.sql.
INSERT INTO "changes" VALUES(9,'c856058aed008440','2026-12-26T16:26:30+00:00','import','profile topics: from a bank of en',6);
INSERT INTO "gains" VALUES(9,'topics',NULL,'gate','pintu',0.5);
INSERT INTO "weights" VALUES(9,'topics','{"words": 0.25, "steering": 12.0, "topics": [{"pagar": [1.0, -1.0], "pintu": [-1.0, 1.0]}, {"gate": [-2.0, 2.0], "old gate": [-0.5, 0.5]}]}');
