"""Hardware for real MicroPython to run on. Each part refuses what the real part refuses."""
