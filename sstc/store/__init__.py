"""The SQLite file that is the whole truth about a bank: its texts, weights, learned scores and history."""

APPLICATION_ID = 0x53535443  # "SSTC", in the header of every bank.
