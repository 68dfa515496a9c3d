"""Errors that know their HTTP status."""

from http import HTTPStatus

from ontology.errors import StaygraphError


class RefusalError(StaygraphError):
    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


def status_of(error: StaygraphError) -> HTTPStatus:
    from kg.storage.directory import StorageError

    if isinstance(error, RefusalError):
        return error.status
    return HTTPStatus.SERVICE_UNAVAILABLE if isinstance(error, StorageError) else HTTPStatus.BAD_REQUEST
