"""The files that examples are read from and written to, one module a format."""
