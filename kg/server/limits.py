"""What one request may cost."""

from dataclasses import dataclass

MIB = 1 << 20
MAX_REQUEST_BYTES = MIB
MAX_CONNECTIONS = 512


@dataclass(frozen=True, slots=True)
class Limits:
    timeout: float = 30
    """Seconds that a query may run. It may wait as long again for a worker."""
    max_memory: int = 2048
    """MiB for each worker."""
    max_result: int = 64
    """MiB."""
    workers: int = 4
    queue: int = 64
    """How many queries may wait for a worker."""
