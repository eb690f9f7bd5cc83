-- The rows that profile-4.json adds to bank-5.sql.
INSERT INTO "changes" VALUES(11,'1d75591c6eed99b7','2026-12-31T04:51:32+00:00','import','profile topics: from a bank of en',6,1443659073);
INSERT INTO "gains" VALUES(11,'topics',NULL,'gate','pintu',0.5,2620590499);
INSERT INTO "weights" VALUES(11,'topics','{"weights": {"words": 0.25}, "steering": 12.0, "embeddings": [{"pintu": [0.5, 0.0, 1.5]}, {"gate ": [1.0, -2.0, 0.25]}], "topics": [{"pagar": [1.0, -1.0], "pintu": [-1.0, 1.0]}, {"gate": [-2.0, 2.0], "old gate": [-0.5, 0.5]}]}',3761526292);
