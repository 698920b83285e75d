"""A real server on loopback, and the people who come to it."""

import re
from contextlib import contextmanager
from html import unescape
from threading import Thread

import httpx

from stockpot.web import server
from stockpot.web.network import Network
from stockpot.web.site import Site


class Hosted:
    def __init__(self, site):
        self.site, self.url = site, site.network.local
        self.clients = []

    @property
    def table(self):
        return self.site.served()

    def key(self, who):
        """Of `gm`, or of a character's player."""
        seats = self.table.links.working().items()
        return next(k for k, a in seats if (a.is_gm if who == "gm" else a.name.startswith(who)))

    def link(self, who):
        return f"{self.url}/join#{self.key(who)}"

    def stranger(self, **headers):
        client = httpx.Client(
            base_url=self.url, headers=headers, trust_env=False, verify=False, timeout=120
        )
        self.clients.append(client)
        return client

    def seated(self, who):
        """With the cookie that pages take, and the header that the API takes."""
        return self.joined(self.key(who))

    def joined(self, key, base=""):
        client = self.stranger(authorization=f"Bearer {key}")
        return follow(client, client.post(f"{base}/join", data={"key": key}))


def follow(client, welcome):
    """Go where the server has seated this client."""
    assert welcome.status_code == 200, welcome.text
    client.base_url = client.base_url.join(welcome.json()["go"])
    return client


@contextmanager
def hosting(serves, port=0, **network):
    """Whatever `reach` says, it listens on loopback alone."""
    listener, bound = server.listen(Network(port))
    hosted = Hosted(Site(Network(bound.port, **network), serves))
    running = server.server(hosted.site)
    running.config.timeout_graceful_shutdown = 0.05
    thread = Thread(target=running.run, args=[[listener]])
    thread.start()
    try:
        yield hosted
    finally:
        for client in hosted.clients:
            client.close()
        running.should_exit = True
        thread.join()
        hosted.site.close()


def words(response):
    """What a person reads."""
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", response.text)).split())
