"""Other people's files, parsed. To be filled, one keeps its exact text, so that a part can change and the rest stay."""
