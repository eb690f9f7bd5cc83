"""Text as the engine sees it: tokens, sentences, letter case and word classes."""
