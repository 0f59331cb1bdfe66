"""What a board does before its prompt, in real time: `micropython -i boot_live.py MCU [WORD...]`.

The word `main` runs main.py, as at any start but the raw prompt's; `reset` follows machine.reset().
"""

import os
import sys
import time

from stand_ins import bench, machine, power


def reset():
    print("\0reset\0")  # for support/live_board.py, which cuts the power
    time.sleep(60)


machine.reset = reset
if "reset" in sys.argv:
    bench.state["reset_cause"] = machine.SOFT_RESET
power.connect(sys.argv[1])
if "boot.py" in os.listdir():
    with open("boot.py") as file:
        exec(file.read(), {})
print("\0awake\0", end="")
if "main" in sys.argv and "main.py" in os.listdir():
    power.run_main()
