from tests.service.conftest import client, new_table, table  # noqa: F401
