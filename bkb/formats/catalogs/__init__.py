"""A program's messages and their translations: gettext, XLIFF, Android and JSON. Each is read, and filled."""
