"""From a plain pair to an S-SSTC: align the words, parse the source, and project its tree onto the target."""
