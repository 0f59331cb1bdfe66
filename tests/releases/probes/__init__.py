"""What a release's user docs show, a topic to a module.

Each release's folder has questions with the answers that it gave. `answer(question, folder)` asks
today's code, in an empty current folder, and leaves out whatever is not promised.
"""

from releases.probes import api, commands, flags, patterns

PROBES = {probe.__name__.rpartition(".")[2]: probe for probe in (api, flags, commands, patterns)}
