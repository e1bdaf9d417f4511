"""Readers wait for orders, but not for ever."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from service.api.support import right_of_way as way


def catch_up():
    with way.catching_up() as give_way:
        give_way()
        return "read"


def test_a_reader_waits_until_the_order_is_done(monkeypatch):
    monkeypatch.setattr(way, "MOST_YIELDED", 60)
    with ThreadPoolExecutor() as pool:
        with way.right_of_way():
            reader = pool.submit(catch_up)
            with pytest.raises(TimeoutError):
                reader.result(0.1)
        assert reader.result(30) == "read"


def test_neither_an_endless_order_nor_an_endless_reader_stops_a_page():
    with ThreadPoolExecutor() as pool, way.right_of_way(), way.catching_up():
        assert pool.submit(catch_up).result(30) == "read"
