from base64 import b64encode

import pytest


def sent(raw):
    return {"zones.csv": b64encode(raw).decode()}


@pytest.mark.parametrize(
    ("name", "encoding"), [("Séoul", "cp1252"), ("Łódź Żółta", "cp1250"), ("서울 특별시", "cp949"), ("서울", "utf-16")]
)
def test_an_owners_file_may_be_sent_as_bytes(new_table, name, encoding):
    table = new_table(data_base64=sent(f"zone,name\r\n7,{name}\r\n".encode(encoding)))
    assert [one["pinned"] for one in table.get("/terms").json["differences"]] == [name]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"data_base64": sent(b"PK\x03\x04rest")}, "workbook"),
        ({"data_base64": {"zones.csv": "zone,né"}}, "base64"),
        ({"data_base64": sent(b"zone,name"), "data": {"zones.csv": "zone,name"}}, "both"),
    ],
)
def test_bytes_that_cannot_be_used_are_refused_with_the_file_and_the_cause(client, files, cause):
    answer = client.post("/api/v1/games", json={"game": "coree1950", **files})
    assert answer.status_code == 422
    assert "zones.csv" in answer.text
    assert cause in answer.text
