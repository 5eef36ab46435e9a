"""The screens, a file or a folder each. They build on `base`, and `tui.app` opens them."""
