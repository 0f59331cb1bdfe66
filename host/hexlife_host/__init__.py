"""The `hexlife` command. Its flags and output are public; this whole package is private."""
