"""The generator behind `hexlife kit`. This whole package is private."""
