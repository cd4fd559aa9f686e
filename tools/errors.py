"""The one exception that the command line turns into a message."""


class UserError(Exception):
    """Something the user can put right. Its text is one line that says how."""
