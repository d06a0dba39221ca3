"""Downloads a checkpoint from the Hugging Face hub: its settings and safetensors, never a pickle or code."""

from pathlib import Path

from huggingface_hub import get_repo_discussions, snapshot_download

from inkmatch.models import registry

PATTERNS = ["*.json", "*.safetensors", "*.txt", "*.spm", "*.jinja"]
CONVERTER = "SFconvertbot"
"""The hub's own account, which offers safetensors as a pull request to each repository that has only pickles."""


def _conversion(repository: str) -> str | None:
    offers = get_repo_discussions(
        repository, author=CONVERTER, discussion_type="pull_request", discussion_status="open"
    )
    newest = max((offer for offer in offers if offer.author == CONVERTER), key=lambda offer: offer.num, default=None)
    return newest.git_reference if newest else None


def download(source: str, offline: bool = False) -> Path:
    """`source` is `OWNER/NAME` or `OWNER/NAME@REVISION`. A model's usual source is taken at its pinned commit."""
    repository, _, given = source.partition("@")
    pinned = {model.source: model.commit for model in registry.everything().values()}

    def at(revision: str | None) -> Path:
        return Path(snapshot_download(repository, revision=revision, allow_patterns=PATTERNS, local_files_only=offline))

    folder = at(given or pinned.get(repository))
    if given or offline or any(folder.glob("*.safetensors")):
        return folder
    conversion = _conversion(repository)
    return at(conversion) if conversion else folder
