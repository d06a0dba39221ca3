from contextlib import suppress
from pathlib import Path

import httpx
import pytest
from support import serving


@pytest.mark.skipif(not Path("/proc/self/fd").is_dir(), reason="it reads a process's open files from /proc")
def test_a_large_upload_is_spooled_inside_the_gallery(gallery, folder):
    token, unnamed = gallery.accounts.token("examiner"), set()

    def body():
        yield b'--x\r\nContent-Disposition: form-data; name="photo"; filename="a.jpg"\r\n\r\n'
        for _ in range(40):
            yield bytes(2**20)
            for descriptor in Path(f"/proc/{server.pid}/fd").iterdir():
                with suppress(FileNotFoundError):
                    if (target := str(descriptor.readlink())).endswith("(deleted)") and int(descriptor.name) > 2:
                        unnamed.add(target)
        yield b"\r\n--x--\r\n"

    with serving(folder) as (address, _, server):
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "multipart/form-data; boundary=x"}
        httpx.post(f"{address}/api/v1/detect", content=body(), headers=headers, trust_env=False, timeout=60)
    assert unnamed and all(target.startswith(str(folder / "uploads")) for target in unnamed)
