from tests.faults.conftest import site

__all__ = ["site"]
