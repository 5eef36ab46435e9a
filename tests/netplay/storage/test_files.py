"""Replacing a file so that a crash leaves the old one or the new."""

from netplay.storage.files import replace_file


def test_the_new_file_is_synced_whole_before_the_rename_and_its_folder_after(tmp_path, on_sync):
    path = tmp_path / "ticket"
    path.write_bytes(b"old")
    synced = on_sync(lambda: (path.read_bytes(), {p.read_bytes() for p in tmp_path.iterdir()}))
    replace_file(path, b"new")
    assert synced == [
        (path.stat().st_ino, (b"old", {b"old", b"new"})),
        (tmp_path.stat().st_ino, (b"new", {b"new"})),
    ]
