"""A real redis-server of a test's own, on a free loopback port."""

import socket
import subprocess
import time

from redis import Redis

DURABLE = ("--appendonly", "yes", "--appendfsync", "always", "--save", "")


class RedisServer:
    """Started on entering a ``with``. After ``kill``, ``start`` brings it back on the same port and files."""

    def __init__(self, folder, *options):
        self.folder, self.options = folder, options
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self, *options, until="Ready to accept connections"):
        log = self.folder / "redis.log"
        place = ("--bind", "127.0.0.1", "--port", str(self.port), "--dir", self.folder)
        with log.open("w") as output:
            self.process = subprocess.Popen(["redis-server", *place, *DURABLE, *self.options, *options], stdout=output)
        while until not in log.read_text():
            assert self.process.poll() is None, f"Redis did not start:\n{log.read_text()}"
            time.sleep(0.01)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def run(self, *command):
        with Redis.from_url(self.url) as client:
            return client.execute_command(*command)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
