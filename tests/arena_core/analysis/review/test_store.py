import errno

import pytest

from arena_core.analysis.review import review_file, reviewer, store, stored_review
from arena_core.analysis.review.search import in_this_process
from support.reviews import scripted_battle
from support.watching import saved


@pytest.fixture
def path(tmp_path):
    return saved(scripted_battle(1), tmp_path / "short.json")


def is_made(path, **more):
    """Whether asking for the review sets any work going."""
    asked = []
    review_file(path, lambda *job: asked.append(job) or in_this_process(*job), **more)
    return bool(asked)


def test_a_review_is_made_only_once(path):
    assert stored_review(path) is None
    assert [is_made(path), is_made(path)] == [True, False]
    assert stored_review(path) == reviewer.review(store.read_record(path))


def test_a_review_is_made_again_when_the_battle_has_gone_on(path):
    record = scripted_battle(2)
    record.created = store.read_record(path).created
    review_file(path)
    assert stored_review(saved(record, path)) is None
    assert review_file(path).verdict.endswith("stands at 0:10.")


def test_a_review_is_made_again_when_the_method_has_changed(path, monkeypatch):
    review_file(path)
    monkeypatch.setattr(reviewer, "METHOD", reviewer.METHOD + 1)
    assert [is_made(path), is_made(path)] == [True, False]


@pytest.mark.parametrize("damage", [b"", b'{"source": "', b"[]", b"\xff\xfe\x00", b"[" * 100_000], ids=len)
def test_a_damaged_review_is_made_again(path, damage):
    sound = review_file(path)
    path.with_suffix(".review").write_bytes(damage)
    assert review_file(path) == stored_review(path) == sound


def test_in_a_read_only_folder_the_review_is_given_with_a_warning(path, monkeypatch):
    def refuse(*_):  # Permissions would not stop root.
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(store, "replace", refuse)
    warnings = []
    assert review_file(path, warn=warnings.append).verdict
    [warning] = warnings
    assert "(Read-only file system), so it will be made again" in warning
    assert list(path.parent.iterdir()) == [path]
