"""Analysis: what the bank knows of the words of a sentence, before any of them is translated."""
