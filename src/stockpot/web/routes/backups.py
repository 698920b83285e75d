"""The host's list of each campaign's backups, and restoring one."""

from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import Response

from stockpot.campaign import backups
from stockpot.campaign.backups import Backup
from stockpot.campaign.files import backups_beside, title_from
from stockpot.campaign.history import History, Step
from stockpot.campaign.store import Store
from stockpot.core.errors import Refusal
from stockpot.web import cookies, posts
from stockpot.web.routes.bodies import request_id
from stockpot.web.routes.router import Router, html
from stockpot.web.routes.session import host
from stockpot.web.served import Missing, campaign_in
from stockpot.web.site import Site

router = Router()


class BackedUp(NamedTuple):
    """A campaign, and its backups."""

    id: str
    path: Path
    title: str
    backups: list[Backup]
    failure: Refusal | None


class Contents(NamedTuple):
    title: str
    last_step: Step | None


def _contents(path: Path) -> Contents | None:
    """None if it cannot be read. It is not opened as a campaign, which would upgrade it."""
    with suppress(Refusal, ValueError), closing(Store.connect(path)) as store, store.reading():
        last = (history := History(store)).revision()
        return Contents(store.title(), history.step(last) if last else None)
    return None


def _backed_up(site: Site, id: str, path: Path) -> BackedUp:
    found = backups.of(path)
    readable = filter(None, map(_contents, [path, *(backup.path for backup in found[:1])]))
    title = next((contents.title for contents in readable), title_from(path))
    failure = next((served.daily.failure for served in site.opened() if served.id == id), None)
    return BackedUp(id, path, title, found, failure)


def _campaign(site: Site, id: str) -> BackedUp:
    return _backed_up(site, id, campaign_in(site.paths(), id))


def listing(site: Site) -> list[BackedUp]:
    """The campaign that was backed up last comes first."""
    found = (_backed_up(site, id, path) for id, path in site.paths().items())
    return sorted(found, key=lambda each: each.backups[:1], reverse=True)


def _dialog(campaign: BackedUp, made: Path | None = None) -> Response:
    given = {"campaign": campaign, "made": made, "folder": backups_beside(campaign.path).absolute()}
    return html("host/backup-list.html", **given, contents=_contents)


def _retry_failures(site: Site) -> None:
    for served in site.opened():
        if served.daily.failure:
            served.daily.refresh(at_once=True)


@router.get("/host/backups/{id}", host)
def backup_list(site: Site, id: str) -> Response:
    return _dialog(_campaign(site, id))


@router.post("/host/backups/{id}", host)
def back_up(site: Site, id: str, request: Request) -> Response:
    with closing(Store.connect(_campaign(site, id).path)) as store:
        made = site.made_once(request_id(request), store.backup)
    _retry_failures(site)
    return _dialog(_campaign(site, id), made)


@router.post("/host/restore/{id}", host)
def restore(site: Site, id: str, form: FormData, request: Request) -> Response:
    from stockpot import recovery

    campaign, name = _campaign(site, id), posts.text(form, "backup")

    def chosen() -> Backup:
        if backup := next((each for each in campaign.backups if each.path.name == name), None):
            return backup
        raise Missing("That backup is gone, or a later one has taken its place. Look again.")

    if "_anyway" not in form:
        asked = {"campaign": campaign, "backup": chosen(), "contents": _contents}
        return html("host/restore.html", **asked)
    restored = site.made_once(
        request_id(request), lambda: recovery.restore(campaign.path, chosen().path)
    )
    said = html("host/restored.html", campaign=campaign, was=restored)
    served = site.served_at(campaign.path)
    _retry_failures(site)
    if served and served.base == cookies.table_path(request):
        # The host's own link may have been lost with the file.
        cookies.give(request, said, cookies.seat_path(request), seat=served.links.gm_key())
    return said
