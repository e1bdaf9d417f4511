def pytest_configure(config):
    config.addinivalue_line("markers", "allows(*rules): tests what these rules permit or bring about")
    config.addinivalue_line("markers", "limits(*rules): tests what these rules forbid, or their boundary")
