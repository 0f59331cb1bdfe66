"""Runs main.py in the current folder through a scenario, on virtual time, and prints the record."""

import json
import random
import sys

from stand_ins import bench, machine, power
from stand_ins.usb import Input, Output, Select

with open(sys.argv[1]) as file:
    scenario = json.load(file)
incoming, outgoing = Input(), Output()
bench.on_virtual_time, bench.on_input, bench.events = True, incoming.receive, scenario["events"]
bench.state.update(scenario["state"])
sys.modules["time"], sys.modules["select"] = bench.Time(), Select()
power.connect(scenario["mcu"], stdin=incoming, stdout=outgoing)
random.seed(1)  # with virtual time, this makes every run the same
try:
    power.run_main()
except (KeyboardInterrupt, SystemExit):
    pass
if machine.I2S.running:
    machine.I2S.running.drain()
with open(sys.argv[1] + ".audio", "wb") as file:
    file.write(bench.audio)
bench.record["serial"] = outgoing.sent.decode()
bench.record["clocks_left_on"] = machine.I2S.running is not None
bench.record["drivers"] = bench.imported_drivers(sys.modules)
print(json.dumps(bench.record))
