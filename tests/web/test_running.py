"""Starting Stockpot twice, and what Windows does differently with ports and types."""

import asyncio
import json
import mimetypes
import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import pytest

from stockpot import Refusal
from stockpot.launch import serve
from stockpot.web import running, server
from stockpot.web.library import Library
from stockpot.web.network import Network
from stockpot.web.running import Record
from tests.web.hosting import hosting, words

START = """
import pathlib, sys, webbrowser
from stockpot.launch import serve
from stockpot.campaign import data_folder
data_folder.user_data_path = lambda *_, **__: pathlib.Path(sys.argv[1])
serve.PORT, webbrowser.open = 0, lambda link: print("opened", link, flush=True)
serve.home()
"""


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@contextmanager
def double_click(folder):
    command = [sys.executable, "-c", START, str(folder)]
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def opened(process):
    return next(line for line in process.stdout if line.startswith("opened")).split()[1]


def test_two_starts_at_once_make_one_server_and_a_crash_leaves_nothing_in_the_way(folder):
    with double_click(folder) as one, double_click(folder) as other:
        assert opened(one).partition("#")[0] == opened(other).partition("#")[0]
    stale = (folder / ".running.json").read_text()
    with double_click(folder) as afresh:
        opened(afresh)
        assert (folder / ".running.json").read_text() != stale


def test_a_second_start_opens_the_running_start_page_with_its_own_folders_campaigns(
    folder, dbu, monkeypatch
):
    links = []
    monkeypatch.setattr(serve.webbrowser, "open", links.append)
    monkeypatch.setattr("stockpot.campaign.data_folder.data_folder", lambda: folder)
    with hosting(Library(folder)) as hosted, closing(Record(folder)) as record:
        record.write(hosted.site.network.port, hosted.site.key)
        serve.home()
        address, _, ticket = links[0].partition("#")
        assert address == f"{hosted.url}/join" and ticket != hosted.site.key
        assert "Your campaigns dbu" in words(hosted.joined(ticket).get("/"))
        assert hosted.stranger().post("/join", data={"key": ticket}).status_code == 401
    assert not (folder / ".running.json").exists()


def test_a_second_start_leads_back_to_the_campaign_being_played(folder, dbu, tmp_path):
    def started_again(nearby):
        client = hosted.joined(Record(folder).find(nearby).ticket)
        client.follow_redirects = True
        return client

    with hosting(Library(folder)) as hosted, closing(Record(folder)) as record:
        record.write(hosted.site.network.port, hosted.site.key)
        host = hosted.joined(hosted.site.key)
        host.post("/start/demo/five-star")
        again = started_again(folder)
        assert "Potato" in words(again.get("/"))
        assert "Your campaigns" in words(again.get("/campaigns"))
        assert "Your campaigns" in words(started_again(folder).get("/"))
        host.post("/start/demo/five-star")
        assert "Your campaigns" in words(started_again(dbu.path.parent).get("/"))


def test_another_program_on_the_recorded_port_gets_no_key_and_is_not_believed(folder, monkeypatch):
    heard = []

    class Echo(BaseHTTPRequestHandler):
        def do_POST(self):
            heard.append(self.rfile.read(int(self.headers["content-length"])))
            self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n" + heard[-1].rpartition(b"=")[2])

    monkeypatch.setattr(running, "PATIENCE_SECONDS", 0)
    with HTTPServer(("127.0.0.1", 0), Echo) as other, closing(Record(folder)) as first:
        first.write(other.server_port, "the-key")
        Thread(target=other.handle_request, daemon=True).start()
        with pytest.raises(Refusal, match="does not answer"):
            Record(folder).find(Path())
    assert len(heard) == 1 and b"the-key" not in heard[0]


@pytest.mark.parametrize("left", ["", "[1", "7", json.dumps([10**9, "key"])])
def test_a_record_that_nobody_holds_is_ignored_whatever_it_says(folder, left):
    folder.mkdir()
    (folder / ".running.json").write_text(left)
    with closing(Record(folder)) as record:
        assert record.find(Path()) is None
        assert not Record(folder).claim()


def test_a_data_folder_that_cannot_be_made_stops_no_start(folder):
    folder.write_text("in the way")
    with closing(Record(folder)) as record:
        assert record.find(Path()) is None
        record.write(1, "key")


def test_nobody_gets_a_ticket_without_the_record(folder):
    with hosting(Library(folder)) as hosted:
        asked = {"nonce": "1", "folder": '"."', "proof": running.signed("guess", "question", "1")}
        assert hosted.stranger().post("/running", data=asked).status_code == 401


def test_a_port_that_another_has_on_every_address_is_not_shared():
    with socket.socket() as other:
        other.bind(("", 0))
        taken = Network(other.getsockname()[1])
        with pytest.raises(Refusal, match="is in use"):
            server.listen(taken)
        listener, network = server.listen(taken, or_any=True)
        listener.close()
        assert network.port != taken.port


def test_a_server_for_phones_cannot_share_the_port_of_one_that_is_not(saga, wifi):
    with pytest.raises(Refusal, match="is in use"):
        server.listen(Network(saga.site.network.port, lan=True))


def test_the_loop_is_not_the_one_that_loses_its_listener_on_windows(saga, monkeypatch):
    config = server.server(saga.site).config
    monkeypatch.setattr(sys, "platform", "win32")
    assert config.get_loop_factory() is asyncio.SelectorEventLoop


def test_no_static_file_takes_its_type_from_the_registry(dbu):
    files = list(server.STATIC.iterdir())
    for file in files:
        mimetypes.add_type("text/plain", file.suffix)
    with hosting(dbu.path) as hosted:
        sent = (hosted.stranger().get(f"/static/{file.name}") for file in files)
        kinds = {answer.headers["content-type"].partition(";")[0] for answer in sent}
    assert kinds == {"text/css", "text/javascript", "image/svg+xml"}
