"""What a store puts on the disk, and when."""

from netplay.keys import Identity
from netplay.storage.store import MAX_SIDE_FILES, Store


def test_side_files_cannot_fill_the_disk(tmp_path):
    store = Store.create(tmp_path, Identity(bytes(32)), None)
    paths = [store.keep_abandoned([b"%d" % number]) for number in range(MAX_SIDE_FILES + 2)]
    store.close()
    assert len(set(paths)) == MAX_SIDE_FILES
    assert (paths[0].read_text(), paths[-1].read_text()) == ("0\n", f"{MAX_SIDE_FILES + 1}\n")


def test_a_line_appended_with_sync_is_on_the_disk_when_the_call_returns(tmp_path, on_sync):
    store = Store.create(tmp_path, Identity(bytes(32)), None)
    synced = on_sync(store.log_path.read_bytes)
    store.append(b"theirs", sync=False)
    assert synced == []
    store.append(b"ours", sync=True)
    assert synced == [(store.log_path.stat().st_ino, b"theirs\nours\n")]
    store.close()


def test_closing_a_store_syncs_the_rest_of_its_log(tmp_path, on_sync):
    store = Store.create(tmp_path, Identity(bytes(32)), None)
    synced = on_sync(store.log_path.read_bytes)
    store.append(b"theirs", sync=False)
    store.close()
    assert synced == [(store.log_path.stat().st_ino, b"theirs\n")]
