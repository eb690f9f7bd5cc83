"""The exceptions that the library raises. Each message says what is wrong and what to do about it."""


class SSTCError(Exception):
    """The base of every error that this library raises on purpose."""


class IllFormedError(SSTCError, ValueError):
    """An interval set, an SSTC or an S-SSTC breaks a well-formedness rule."""


class InputError(SSTCError, ValueError):
    """A file, an example or a setting cannot be used as it is."""


class BankError(SSTCError):
    """A bank cannot be opened, read or changed."""
