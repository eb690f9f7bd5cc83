-- The rows that a second tuning and a second profile add to bank-1.sql or bank-2.sql.
INSERT INTO "changes" VALUES(9,'5be1c07a9d3f4e21','2026-12-26T16:30:00+00:00','tune','chrF 60.0 to 64.0 on 20 held-out sentences',6);
INSERT INTO "changes" VALUES(10,'a40d72c9e15b8f36','2026-12-26T16:31:00+00:00','import','profile old: from a bank of en',6);
INSERT INTO "weights" VALUES(9,'','{"words": 2.069999933242798, "echo_pairs": 1.5099999904632568, "habit": 2.0}');
INSERT INTO "weights" VALUES(10,'old','{"habit": 0.5, "steering": 3.0, "charm": 1.0, "topics": [{}, {}]}');
