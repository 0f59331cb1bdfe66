"""A real Home Assistant core: home_assistant.py FOLDER BROKER_PORT. It needs its own Python.

Each line of input is a service to call, as JSON, or null. Each is answered with every state.
"""

import asyncio
import json
import sys

from aiohttp import ThreadedResolver
from homeassistant import auth, bootstrap, config_entries, core, loader
from homeassistant.helpers import aiohttp_client
from homeassistant.setup import async_setup_component


class PlainResolver(ThreadedResolver):
    """Home Assistant's own would speak mDNS to the real network."""

    real_close = ThreadedResolver.close


aiohttp_client._async_make_resolver = lambda hass: PlainResolver()


async def started(folder, port):
    hass = core.HomeAssistant(folder)
    hass.config.skip_pip = True
    loader.async_setup(hass)
    hass.config_entries = config_entries.ConfigEntries(hass, {})
    await bootstrap.async_load_base_functionality(hass)
    hass.auth = await auth.auth_manager_from_config(hass, [], [])
    await async_setup_component(hass, "homeassistant", {})
    configuration = await bootstrap.conf_util.async_hass_config_yaml(hass)
    known = ["mqtt"] * bool(hass.config_entries.async_entries("mqtt"))
    for domain in [*configuration, *known]:
        assert await async_setup_component(hass, domain, configuration), domain
    await hass.async_start()
    if port and not known:
        flow = await hass.config_entries.flow.async_init("mqtt", context={"source": "user"})
        others = {"set_client_cert": False, "set_ca_cert": "off", "transport": "tcp"}
        answers = {"broker": "127.0.0.1", "port": port, "other_settings": others}
        await hass.config_entries.flow.async_configure(flow["flow_id"], answers)
    return hass


async def main():
    hass = await started(sys.argv[1], int(sys.argv[2]))
    while line := await asyncio.to_thread(sys.stdin.readline):
        if call := json.loads(line):
            await hass.services.async_call(*call, blocking=True)
        states = {
            one.entity_id: {"is": one.state, **one.attributes} for one in hass.states.async_all()
        }
        print(json.dumps(states, default=str), flush=True)
    await hass.async_stop()


asyncio.run(main())
