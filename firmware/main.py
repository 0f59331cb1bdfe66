import gc
import sys

if sys.implementation.name == "micropython":
    is_source = str(__import__("hexlife/quick_imports").__file__).endswith(".py")
    # Loading would scatter what it keeps over the heap, leaving no room for an audio buffer.
    gc.threshold(1024 * (32 if is_source else 80))

from hexlife.start import main

main()
