"""`hexlife pi` on Blinka's board without hardware. Each frame is added to the file `frames`."""

import json

from stand_ins import bench, blinka

from hexlife_host.cli import main

bench.mcu = "pi"
with open("frames", "w") as file:
    blinka.connect(lambda pin, words: print(json.dumps([pin, words]), file=file, flush=True))
    main()
