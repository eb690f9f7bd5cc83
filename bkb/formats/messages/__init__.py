"""What a text holds besides words, in any format: inline codes, ICU choices and accelerators."""
