"""The tagger and the attachment model, which are learned from the bank's own trees."""
