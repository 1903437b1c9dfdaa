"""The language server, through Neovim with the documented configuration."""

from pathlib import Path


def test_neovim(user, installed, documented, tmp_path):
    user.add_to_path(installed)
    user.env |= {f"XDG_{kind}_HOME": str(tmp_path / kind) for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
    (tmp_path / "init.lua").write_text(documented("editors.md", "lua"))
    session = Path(__file__).with_name("neovim.lua")
    assert "every step passed" in user.run("nvim", "--headless", "-u", tmp_path / "init.lua", "-l", session)
