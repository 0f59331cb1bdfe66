"""Safe settings, for when the owner's are lost or will not run. Loaded only then."""

from hexlife.controls import Controls
from hexlife.devices import Devices
from hexlife.errors import PartError
from hexlife.settings import PORT_MA, Settings
from hexlife.stored_settings import WIRING_FILE, load_settings, safe_values

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def start_safely(
    folder: str, error: Exception, open_devices: "Callable[[Settings], Devices]"
) -> tuple[Settings, Devices]:
    """Defaults with the owner's wiring, else with only their LEDs, else on the profile's pins."""
    try:
        wiring = load_settings(folder, WIRING_FILE).values
    except PartError:
        wiring = {"current_limit_ma": PORT_MA}
    only_leds = dict(wiring, pin_i2s_data=False, pin_sd_select=False, pin_button=False)
    only_leds["pin_light_sensor"] = False
    only_limit: dict[str, object] = {"current_limit_ma": Settings(wiring).current_limit_ma}
    attempts = [wiring, only_leds, only_limit]
    while True:
        settings = Settings(attempts.pop(0))
        try:
            devices = open_devices(settings)
            break
        except Exception:
            if not attempts:
                raise
    if isinstance(error, PartError):
        devices.settings_fault = _fault(*error.args)
    else:
        reason = f"this target refuses the settings ({repr(error)[:80]})"
        devices.settings_fault = _fault("settings_refused", reason)
    return settings, devices


def go_on_safely(devices: Devices, controls: Controls) -> Controls:
    """Defaults, except that a wall that was off, dimmed or muted must not blaze or blare."""
    safer = Controls(Settings(safe_values(controls, devices.led_count)), controls.home)
    devices.charger_ma = None
    safer.brightness, safer.volume, safer.mute = controls.brightness, controls.volume, controls.mute
    reason = "the show would not run with these settings"
    devices.settings_fault = _fault("settings_refused", reason)
    return safer


def _fault(code: str, reason: str) -> tuple[str, str]:
    return code, f"{reason}, so defaults at {PORT_MA} mA or less apply: run `hexlife flash`"
