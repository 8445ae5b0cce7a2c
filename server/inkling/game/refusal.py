"""A refusal that a page can put into the player's own language."""

from inkling_models.errors import InputError


class RefusalError(InputError):
    def __init__(self, reason: str, message: str) -> None:
        super().__init__(reason, message)
        self.reason, self.message = reason, message

    def __str__(self) -> str:
        return self.message
