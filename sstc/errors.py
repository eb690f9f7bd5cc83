"""The exceptions that the library raises. Each message says what is wrong and what to do about it."""


class SSTCError(Exception):
    """The base of every error that this library raises on purpose.

    The `message` holds for every user. A `command_hint` is a further sentence that helps only on the command line,
    such as "Or name its encoding with --encoding." The error prints as both.
    """

    def __init__(self, message: str = "", *, command_hint: str = "") -> None:
        super().__init__(f"{message} {command_hint}" if command_hint else message)
        self.message, self.command_hint = message, command_hint


class IllFormedError(SSTCError, ValueError):
    """An interval set, an SSTC or an S-SSTC breaks a well-formedness rule."""


class InputError(SSTCError, ValueError):
    """A file, an example or a setting cannot be used as it is."""


class BankError(SSTCError):
    """A bank cannot be opened, read or changed."""
