"""The errors that a user can put right. Each message names the place, the cause and the way out."""


class InputError(ValueError):
    """A file, argument or setting cannot be used."""


class ModelError(InputError):
    """A model folder is missing, damaged or from a later release."""


class ChangedError(InputError):
    """Someone else has saved a file since it was read, so it was not overwritten."""


class RewriterError(InputError):
    """A rewriter's server cannot be reached, or does not take the key, the model or the request."""


class InputWarning(UserWarning):
    """A file, argument or setting can be used, but does not do what its author meant. For `warnings.warn`."""
