"""Running text, translated where it stands: HTML, Markdown and plain text."""
