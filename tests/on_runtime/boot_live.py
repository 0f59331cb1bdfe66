"""What a board does before its prompt, in real time: `micropython -i boot_live.py MCU [main]`."""

import os
import sys

from stand_ins import power

power.connect(sys.argv[1])
if sys.argv[2:] and "main.py" in os.listdir():
    power.run_main()
