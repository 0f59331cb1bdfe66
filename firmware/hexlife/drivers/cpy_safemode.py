"""Installed beside code.py. After its own crashes CircuitPython runs this, and not the show."""

import microcontroller
import supervisor

Reason = supervisor.SafeModeReason
PASSING = (
    Reason.BROWNOUT,
    Reason.GC_ALLOC_OUTSIDE_VM,
    Reason.HARD_FAULT,
    Reason.NLR_JUMP_FAIL,
    Reason.STACK_OVERFLOW,
    Reason.WATCHDOG,
)

if supervisor.runtime.safe_mode_reason in PASSING:
    microcontroller.reset()
