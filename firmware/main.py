import gc
import sys

if sys.implementation.name == "micropython":
    is_source = __import__("hexlife/quick_imports").__file__.endswith(".py")
    # Compiling would scatter what it keeps over the heap, leaving no room for an audio buffer.
    gc.threshold(32 * 1024 if is_source else -1)

from hexlife.start import main

main()
