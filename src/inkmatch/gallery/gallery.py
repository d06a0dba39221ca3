"""`Gallery`: the Python API, and the one door through which the command line and the web layer go too."""

import getpass
from dataclasses import replace
from pathlib import Path
from typing import Self

import sqlalchemy as sql

from inkmatch import plugins
from inkmatch.errors import ForbiddenError
from inkmatch.gallery import crossmatching, passes, rereading, thumbnails
from inkmatch.gallery.access import Caller, needs
from inkmatch.gallery.accounts import Accounts
from inkmatch.gallery.browsing import Browsing
from inkmatch.gallery.cases import Cases
from inkmatch.gallery.context import Context
from inkmatch.gallery.crossmatching import Crossmatching
from inkmatch.gallery.custody import Custody
from inkmatch.gallery.deciding import Deciding
from inkmatch.gallery.editing import Editing
from inkmatch.gallery.enrolment import Enrolling
from inkmatch.gallery.erasure import Erasing
from inkmatch.gallery.forms import Forms
from inkmatch.gallery.history import Auditing
from inkmatch.gallery.inbox import Inbox
from inkmatch.gallery.jobs import Jobs
from inkmatch.gallery.searching import Searching
from inkmatch.gallery.upkeep import Upkeep
from inkmatch.messages import Message
from inkmatch.records import Progress, no_progress
from inkmatch.store import database, schema
from inkmatch.store.store import Location, Store
from inkmatch.text import tidy


class Gallery(
    Enrolling,
    Forms,
    Searching,
    Crossmatching,
    Browsing,
    Editing,
    Upkeep,
    Inbox,
    Deciding,
    Cases,
    Erasing,
    Auditing,
    Custody,
):
    """An open gallery, as one caller may use it. Threads may share it, and several processes may open the same one."""

    @classmethod
    def open(cls, location: Location, create: bool = False, user: str | None = None) -> Self:
        """`location` is a folder or a `postgresql://` URL. `user` names the caller in the audit log."""
        return cls(Context(Store.open(location, create), Caller(tidy(user or getpass.getuser()))))

    @property
    def accounts(self) -> Accounts:
        return Accounts(self._context)

    @property
    def jobs(self) -> Jobs:
        return Jobs(self._context)

    def as_caller(self, caller: Caller) -> Self:
        """The same open gallery for an account, from `accounts.holder`. An account cannot become another."""
        if self.caller.account is not None:
            raise ForbiddenError(Message("account-cannot-switch"))
        return type(self)(replace(self._context, caller=caller))

    def as_user(self, user: str) -> Self:
        """The same open gallery, with actions logged under another name."""
        return self.as_caller(replace(self.caller, name=tidy(user)))

    def as_token(self, token: str) -> Self:
        """The same open gallery, with a token's role and collections."""
        if not (caller := self.accounts.holder(token, "token")):
            raise ForbiddenError(Message("account-bad-token"))
        return self.as_caller(caller)

    def keeping_probes(self, folder: Path) -> Self:
        """The same open gallery, with the papers' methods caching probes' features in a folder that erasure ignores."""
        return type(self)(replace(self._context, probe_cache=folder))

    def close(self) -> None:
        try:
            thumbnails.shown(self._context).write()
        finally:
            self._context.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @needs("administer", whole_gallery=True)
    def prepare(self, method: str, *, ray: str | None = None, progress: Progress = no_progress) -> int:
        """Compute what a paper's method needs, and give the number of features that were missing."""
        needed = other.passes(self._context.store) if (other := plugins.method(method)) else []
        self._context.note("prepare", method=method, models={each.kinds[0]: each.made_by for each in needed})
        return sum(passes.run(replace(self._context, ray=ray), extractor, progress) for extractor in needed)

    @needs("administer", whole_gallery=True)
    def use_captioner(self, server: str | None, model: str = "") -> None:
        """Caption with a model on an OpenAI-compatible server or, with None, the local one."""
        with self._context.store.db.writing() as connection:
            database.set_setting(connection, "captioner", {"server": server, "model": model} if server else {})
            self._context.log(connection, "change", what=["captioner"], server=server)

    @needs("administer", whole_gallery=True)
    def reindex(self, *, lettering: bool = True, ray: str | None = None, progress: Progress = no_progress) -> int:
        """Bring all features up to the models in place, and give the number of tattoos described anew."""
        context = replace(self._context, ray=ray)
        rereading.reread(context, progress)
        described = passes.reindex(context, lettering, progress)
        with_leads = context.store.db.column(sql.select(schema.leads.c.probe_id).distinct())
        crossmatching.rematch(context, with_leads, progress)
        return described
