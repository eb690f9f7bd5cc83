"""Office documents: Word, PowerPoint, Excel and OpenDocument. Each format is a module with `translate(document)`."""
