"""Why a call failed. Each message gives the cause and the fix."""


class Error(Exception):
    """Any refusal by baddie. A refused call changes nothing."""


class HandleError(Error, LookupError):
    """There is no such simulation, actor or fitter, or no longer."""


class InvalidError(Error, ValueError):
    """A number, name or option is refused."""


class UnreadableError(Error):
    """A file, snapshot or graph is missing, broken or for something else."""


class UnfitError(Error):
    """No body can be fitted to the steps so far. More play may help."""


class BugError(Error):
    """baddie itself failed. The simulation can only be freed."""


# Tracebacks show the names that users know.
for _kind in (Error, *Error.__subclasses__()):
    _kind.__module__ = "baddie"
