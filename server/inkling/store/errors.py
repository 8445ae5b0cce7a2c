"""Tell a database that is unavailable for now from a query that will never work."""

import sqlite3

from sqlalchemy.engine import ExceptionContext

from inkling_models.errors import InputError

# SQLite's driver raises OperationalError for these and for a missing column alike.
SQLITE_UNAVAILABLE = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}
POSTGRES_READ_ONLY = "25006"
# The starts of SQLSTATE codes.
POSTGRES_UNAVAILABLE = (
    POSTGRES_READ_ONLY,
    "08",  # The connection failed.
    "40",  # A deadlock, or a conflict with another transaction.
    "53",  # No disk space, memory or connections are left.
    "55P03",  # A lock was not granted in time.
    "57P",  # The server is stopping or starting.
    "58030",  # The disk failed.
)


class UnavailableError(InputError):
    """The same call may work later. As an InputError, it ends a command with one line."""

    def __init__(self, error: BaseException) -> None:
        super().__init__(f"cannot use the database: {first_line(error)}")
        self.locked = _sqlite_code(error) == sqlite3.SQLITE_BUSY


def first_line(error: BaseException) -> str:
    """The driver's own first line, without the statement and the players' data in it."""
    return str(getattr(error, "orig", None) or error).partition("\n")[0]


def from_sqlite(context: ExceptionContext) -> UnavailableError | None:
    error = context.original_exception
    return UnavailableError(error) if _sqlite_code(error) in SQLITE_UNAVAILABLE else None


def from_postgres(context: ExceptionContext) -> UnavailableError | None:
    error = context.original_exception
    code = getattr(error, "sqlstate", None) or ""
    if code == POSTGRES_READ_ONLY:
        # Reconnect. A connection keeps the settings that it began with, and after a failover it
        # may lead to a standby.
        context.is_disconnect = True
    no_connection = context.connection is None or context.is_disconnect
    if context.sqlalchemy_exception and (no_connection or code.startswith(POSTGRES_UNAVAILABLE)):
        return UnavailableError(error)
    return None


def _sqlite_code(error: BaseException) -> int:
    """The primary result code, which is the low byte of the extended one."""
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_OK) & 0xFF
