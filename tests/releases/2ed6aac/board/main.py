import gc

# Compiling would scatter what it keeps over the whole heap, leaving no room for an audio buffer.
if hasattr(gc, "threshold"):
    gc.threshold(32 * 1024)

from hexlife.start import main

main()
